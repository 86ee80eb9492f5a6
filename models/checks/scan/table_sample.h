#pragma once

#include "core/source.h"
#include "statistics/charts/column_charts.h"
#include "statistics/summary.h"

namespace riffle {

/// Rows from all along a table, in their order: every row of a small one. Long text is cut short.
class TableSample
{
public:
    /// Chooses as many of the source's `rows` as fit in about `bytes`. With `inRuns` they lie in a
    /// few hundred runs, for fetch().
    TableSample(const Source &source, std::uint64_t rows, std::size_t bytes, bool inRuns);

    /// The chosen rows of one batch.
    class Picker
    {
    public:
        Picker(TableSample &sample, const Batch &batch);
        void take(std::size_t column, const Column &values);
        Commit commit() const;

    private:
        TableSample &m_sample;
        std::uint64_t m_firstRow;
        std::span<const std::uint64_t> m_positions;
        std::shared_ptr<StoredBatch> m_cells;
    };
    /// In place of a scan with pickers, jumps to each run.
    void fetch(Source &source, Job &job);

    /// To be called once the cells are in. Places those of every column that is not free text.
    void place(const TableSummary &summary, Job &job);

    std::size_t rows() const { return m_positions.size(); }
    bool isWhole() const { return m_whole; }
    std::uint64_t positionOf(std::size_t row) const { return m_positions[row]; }
    const Schema &schema() const { return *m_schema; }
    const Column &cells(std::size_t column) const { return m_cells.column(column); }

    /// A column as numbers that keep its values apart and in order.
    struct Placed
    {
        CellAxis axis;
        std::vector<double> places{};           ///< NaN where missing.
        std::vector<std::uint32_t> ascending{}; ///< The other rows, by their place.
    };
    /// Null for free text.
    const Placed *placed(std::size_t column) const { return m_placed[column].get(); }

    /// One column against another, coloured by the classes of a third.
    Chart scatter(std::size_t x, std::size_t y, std::optional<std::size_t> classes) const;

private:
    std::unique_ptr<Placed> placeColumn(std::size_t column) const;

    std::vector<std::uint64_t> m_positions;
    bool m_whole;
    std::shared_ptr<const Schema> m_schema;
    StoredBatch m_cells;
    std::vector<std::unique_ptr<Placed>> m_placed;
};

} // namespace riffle
