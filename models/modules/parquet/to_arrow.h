#pragma once

#include "core/column.h"

#include <arrow/array.h>

namespace riffle::pq {

std::shared_ptr<arrow::DataType> arrowTypeOf(const Field &field);

/// A copy of the column's values, of that type.
std::shared_ptr<arrow::ArrayData> toArrow(const Column &column, const Field &field);

} // namespace riffle::pq
