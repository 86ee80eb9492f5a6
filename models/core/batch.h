#pragma once

#include "core/column.h"
#include "core/schema.h"

#include <memory>
#include <span>
#include <vector>

namespace riffle {

/// Rows as opaque bytes, which only their source's unpack() understands.
using Records = std::span<const std::string_view>;

/// Consecutive rows, asked for a column at a time. One thread uses a batch at a time.
///
/// Each accessor either fills `scratch` and returns it, or returns something of the batch's own.
/// The result is valid while both the batch and `scratch` are.
class Batch
{
public:
    Batch(std::shared_ptr<const Schema> schema, std::size_t rows)
        : m_schema(std::move(schema))
        , m_rows(rows)
    {
    }
    virtual ~Batch() = default;

    const Schema &schema() const { return *m_schema; }
    std::size_t rows() const { return m_rows; }

    /// The column's values, of the schema's type (but see Scan::widening).
    virtual const Column &values(std::size_t column, Column &scratch) const = 0;
    /// The column as text: spelled as in the file where it has a spelling, else by formatValues().
    /// Missing cells are flagged. Never contradicts a guess about types.
    virtual const Column &texts(std::size_t column, Column &scratch) const;
    /// One record a row. Unless a format knows better, they are made by packValues().
    virtual Records records(Column &scratch) const;

    /// The number of the batch's first row in its source, from 0.
    std::uint64_t firstRow = 0;

protected:
    void setRows(std::size_t rows) { m_rows = rows; }

private:
    std::shared_ptr<const Schema> m_schema;
    std::size_t m_rows;
};

/// A batch that holds its values: what a reader of a typed format fills.
class StoredBatch final : public Batch
{
public:
    /// Starts with an empty column for each field.
    explicit StoredBatch(std::shared_ptr<const Schema> schema);

    Column &column(std::size_t index) { return m_columns[index]; }
    const Column &column(std::size_t index) const { return m_columns[index]; }
    /// To be called once the columns are filled.
    void finish() { setRows(m_columns.empty() ? 0 : m_columns.front().size()); }

    const Column &values(std::size_t column, Column &) const override { return m_columns[column]; }

private:
    std::vector<Column> m_columns;
};

} // namespace riffle
