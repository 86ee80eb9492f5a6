#pragma once

#include "core/batch.h"
#include "statistics/scan/cell_numbers.h"
#include "statistics/scan/summary_plan.h"
#include "statistics/scan/value_counter.h"

namespace riffle {

/// All that a summary needs from one batch.
struct Digest
{
    struct Part
    {
        Totals totals{};
        Type type = Type::Text; ///< Of the batch's values.
        std::size_t countedEnd = 0;
        std::size_t textsEnd = 0;
    };

    struct Class
    {
        std::optional<ValueKey> key{}; ///< Unset for the rows where the label is missing.
        std::string text{};
        std::uint64_t rows = 0;
    };

    struct Sparse
    {
        std::size_t column = 0;
        Column cells{};
    };

    std::uint64_t rows = 0;
    std::vector<Part> parts;
    Buffer<Counted> counted;        ///< Of one column after another.
    Buffer<std::string_view> texts; ///< The start of each text among them.
    Arena arena;
    std::vector<std::uint64_t> traceMarks;
    std::vector<Moments> untilMarks; ///< For each column, of the batch's rows up to each mark.
    std::vector<Class> classes;
    std::vector<Totals> classTotals; ///< For each column, of each class.
    std::vector<Sparse> sparse;
    Buffer<double> weights; ///< One a row, or none.
};

/// Makes digests for one worker.
class Digester
{
public:
    explicit Digester(const SummaryPlan &plan)
        : m_plan(plan)
    {
    }

    /// Replaces what `digest` held.
    void digest(const Batch &batch, Digest &digest);

private:
    void readWeights(const Batch &batch, Digest &digest);
    void findClasses(const Batch &batch, Digest &digest);
    void placeTraceMarks(const Batch &batch, Digest &digest);
    Totals countBytes(const Column &column, Digest &digest);
    Totals countCells(const Column &column, const Field &field, bool counting, Digest &digest);
    void addTotalsOfSubsets(const Column &column, const Field &field, std::uint64_t firstRow,
                            Digest &digest);

    const SummaryPlan &m_plan;
    Column m_scratch;
    CellNumbers m_numbers;
    ValueCounter m_counter;
    Buffer<std::uint32_t> m_allRows;
    std::vector<std::vector<std::uint32_t>> m_rowsOfClasses;
};

} // namespace riffle
