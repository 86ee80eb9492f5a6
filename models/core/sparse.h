#pragma once

#include "core/column.h"

namespace riffle {

/// Writes all `cell.size()` elements of one row of a sparse tensor, zeros included.
template<typename Number>
void expandSparseRow(const Column &values, std::size_t row, std::span<Number> cell)
{
    std::fill(cell.begin(), cell.end(), Number{});
    for (std::size_t i = values.starts[row]; i < values.starts[row + 1]; ++i)
        cell[values.indices[i]] = Number(values.reals[i]);
}

} // namespace riffle
