#include "formats/csv/csv_batch.h"

#include "formats/values/parse_column.h"

namespace riffle::csv {

CsvBatch::CsvBatch(std::shared_ptr<const ColumnPlan> plan, const RowGrid &grid,
                   const TextPosition &start, TypeWatch &watch)
    : Batch(plan->schema, grid.rows())
    , m_plan(std::move(plan))
    , m_watch(watch)
    , m_firstLine(start.line)
    , m_grid(&grid)
    , m_asked(schema().size())
{
    firstRow = start.row;
}

CsvBatch::CsvBatch(std::shared_ptr<const ColumnPlan> plan, Records records,
                   std::unique_ptr<TypeWatch> watch)
    : Batch(plan->schema, records.size())
    , m_plan(std::move(plan))
    , m_ownWatch(std::move(watch))
    , m_watch(*m_ownWatch)
    , m_records(records)
    , m_asked(schema().size())
{
}

const Column &CsvBatch::values(std::size_t column, Column &scratch) const
{
    m_watch.parse(grid(), m_firstLine, column, scratch);
    m_asked[column] = true;
    return scratch;
}

const Column &CsvBatch::texts(std::size_t column, Column &scratch) const
{
    spellColumn(grid().column(column), m_plan->choices[column].spelling, scratch);
    return scratch;
}

Records CsvBatch::records(Column &scratch) const
{
    if (m_ownWatch)
        return m_records;
    scratch.reset(Type::Text, rows());
    for (std::size_t row = 0; row < rows(); ++row)
        scratch.texts[row] = m_grid->row(row);
    return {scratch.texts.data(), rows()};
}

bool CsvBatch::isChecked() const
{
    for (std::size_t column = 0; column < m_asked.size(); ++column) {
        if (!m_asked[column] && m_plan->choices[column].isOpen())
            return false;
    }
    return true;
}

const RowGrid &CsvBatch::grid() const
{
    if (m_grid)
        return *m_grid;
    const Layout &layout = m_plan->rows->layout();
    m_joined.assign(textMargin, 0);
    for (const std::string_view record : m_records) {
        m_joined.append(record);
        m_joined.append(layout.dialect.lineEnd);
    }
    m_ownGrid.readRows(asText(m_joined).substr(textMargin), layout);
    m_grid = &m_ownGrid;
    return m_ownGrid;
}

} // namespace riffle::csv
