#pragma once

#include "core/column.h"

#include <arrow/array.h>

namespace riffle::pq {

/// Thrown for a value that the field cannot hold. `cause` continues "It holds".
struct Unfit
{
    QString cause;
};

/// Fills `out` with the array's values as the field's type. Text may be a view into the array.
void readCells(const arrow::Array &array, const Field &field, Column &out);

/// How many numbers each list holds that is not null, or 0 when they make no tensor.
std::int64_t uniformLength(const arrow::Array &lists);

} // namespace riffle::pq
