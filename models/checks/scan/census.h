#pragma once

#include "checks/subject.h"
#include "statistics/scan/cell_numbers.h"
#include "statistics/scan/value_counter.h"

#include <map>

namespace riffle {

/// What all the cells of one column hold, where a sample could miss it.
struct Census
{
    struct Value
    {
        std::string text{};
        std::uint64_t count = 0;
    };
    struct Cell
    {
        std::uint64_t row = 0;
        std::string text{};
    };

    /// Of a column of classes: its values, up to a limit that only a test table can reach.
    std::map<ValueKey, Value> values{};

    // Of a column of text.
    std::uint64_t numbers = 0;       ///< Cells that spell a number; too few where most do not.
    std::vector<Cell> firstOthers{}; ///< The first few that do not.

    void merge(const Census &other);
};

/// One worker's part in a census of each column.
class CensusTaker
{
public:
    /// `totals` has one for each column of the training table.
    CensusTaker(const Subject &subject, std::vector<Census> &totals);

    void take(std::size_t column, const Column &values, std::uint64_t firstRow);
    Commit commit();

private:
    void countValues(const Column &values, Census &census);

    std::vector<Census> &m_totals;
    std::vector<bool> m_holdsClasses;
    std::vector<std::pair<std::size_t, Census>> m_taken;
    ValueCounter m_counter;
    CellNumbers m_numbers;
    Buffer<Counted> m_counted;
    Buffer<std::string_view> m_texts;
};

} // namespace riffle
