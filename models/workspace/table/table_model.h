#pragma once

#include "workspace/dataset.h"
#include "workspace/table/cell_cache.h"

#include <QAbstractTableModel>

namespace riffle {

/// A dataset's cells. Qt's views count rows and pixels in 32 bits, so the model holds a window of
/// the table's rows, which its view moves.
class TableModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    static constexpr int windowRows = 100'000;
    enum Role { MissingRole = Qt::UserRole };

    explicit TableModel(const Dataset &dataset, QObject *parent = nullptr);

    /// The rows of the table that are known so far.
    std::uint64_t tableRows() const { return m_tableRows; }
    /// The row of the table that is the model's row 0.
    std::uint64_t windowStart() const { return m_windowStart; }
    /// Puts the row as near to the middle of the window as the table's ends allow.
    void centreWindowOn(std::uint64_t row);

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation,
                        int role = Qt::DisplayRole) const override;

signals:
    void tableRowsChanged();
    void failed(const riffle::Error &error);

private:
    void startAfresh();
    void followRowCount();
    void refreshCells();

    const Dataset &m_dataset;
    std::shared_ptr<const Schema> m_schema;
    mutable CellCache m_cells;
    std::uint64_t m_tableRows = 0;
    std::uint64_t m_windowStart = 0;
};

} // namespace riffle
