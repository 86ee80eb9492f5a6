#pragma once

#include "formats/csv/column_plan.h"

namespace riffle::csv {

/// Decides what becomes of values that a guess did not foresee.
class TypeWatch
{
public:
    virtual ~TypeWatch() = default;

    /// Fills `out` with the values of a column of `grid`, or throws. `firstLine` is 0 when unknown.
    virtual void parse(const RowGrid &grid, std::uint64_t firstLine, std::size_t column,
                       Column &out) = 0;
};

/// Rows of delimited text. Cells are parsed only when they are asked for.
class CsvBatch final : public Batch
{
public:
    /// For the rows of a scan. The grid and the watch outlive the batch.
    CsvBatch(std::shared_ptr<const ColumnPlan> plan, const RowGrid &grid, const TextPosition &start,
             TypeWatch &watch);
    /// For records that such batches gave. They are not looked at until a cell is asked for.
    CsvBatch(std::shared_ptr<const ColumnPlan> plan, Records records,
             std::unique_ptr<TypeWatch> watch);

    const Column &values(std::size_t column, Column &scratch) const override;
    const Column &texts(std::size_t column, Column &scratch) const override;
    Records records(Column &scratch) const override;

    /// Whether the values of each column that needs checking have been asked for.
    bool isChecked() const;

private:
    const RowGrid &grid() const;

    std::shared_ptr<const ColumnPlan> m_plan;
    std::unique_ptr<TypeWatch> m_ownWatch;
    TypeWatch &m_watch;
    std::uint64_t m_firstLine = 0;
    Records m_records;
    mutable const RowGrid *m_grid = nullptr;
    mutable Bytes m_joined;
    mutable RowGrid m_ownGrid;
    mutable std::vector<bool> m_asked;
};

} // namespace riffle::csv
