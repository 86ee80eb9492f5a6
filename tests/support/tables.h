#pragma once

#include "core/source.h"

#include <QStringList>

namespace riffle::test {

/// Cells as text, a row at a time.
using Rows = QList<QStringList>;

/// Stands for a missing cell in Rows.
inline const QString none = QStringLiteral("∅");

/// Scans the whole source. With Cells::Values, each value is given in its standard spelling.
Rows rowsOf(Source &source, Cells cells = Cells::Values, std::size_t threads = 2);

/// "id:integer", one for each column.
QStringList columnsOf(const Source &source);

/// A source whose batches are made on demand, so that it can be of any size.
class MadeSource : public Source
{
public:
    /// Appends the cells of one row to the batch's columns.
    using MakeRow = std::function<void(std::uint64_t row, StoredBatch &batch)>;

    MadeSource(Schema schema, std::uint64_t rows, MakeRow makeRow, std::size_t batchRows = 1000);

    QString name() const override { return QStringLiteral("made"); }
    QString format() const override { return QStringLiteral("made"); }
    std::shared_ptr<const Schema> schema() const override { return m_schema; }
    void scan(Job &job, const Scan &scan, const Visitor &visit) override;
    std::optional<std::uint64_t> rowCount() const override { return m_rows; }
    std::uint64_t estimatedBytes() const override { return m_rows * m_schema->size() * 9; }

private:
    std::shared_ptr<const Schema> m_schema;
    std::uint64_t m_rows;
    MakeRow m_makeRow;
    std::size_t m_batchRows;
};

} // namespace riffle::test
