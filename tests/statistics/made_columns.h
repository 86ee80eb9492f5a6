#pragma once

#include "statistics/summarise.h"
#include "statistics/value_key.h"
#include "support/tables.h"

#include <cmath>
#include <numbers>

namespace riffle::test {

/// A draw from 0 to 1 that depends on `row` alone.
inline double uniformAt(std::uint64_t row)
{
    return (double(scrambled(row) >> 11) + 0.5) / double(exactIntegers);
}

inline double normalAt(std::uint64_t row)
{
    return std::sqrt(-2 * std::log(uniformAt(2 * row)))
           * std::cos(2 * std::numbers::pi * uniformAt(2 * row + 1));
}

inline ColumnSummary summaryOfReals(const std::vector<double> &values, std::size_t batchRows = 1000)
{
    MadeSource source(
        {{{"x", Type::Real}}}, values.size(),
        [&](std::uint64_t row, StoredBatch &batch) { batch.column(0).appendReal(values[row]); },
        batchRows);
    Job job(2);
    return summarise(source, job).columns[0];
}

inline bool isNear(double value, double wanted, double relative)
{
    return std::abs(value - wanted) <= relative * std::abs(wanted);
}

} // namespace riffle::test
