#pragma once

#include "core/column.h"

#include <arrow/array.h>

namespace riffle::pq {

/// Fills `out` with text: strings as they are, other bytes in hexadecimal, nested values as JSON.
/// Some cells are views into the array.
void spellCells(const arrow::Array &array, Type type, Column &out);

} // namespace riffle::pq
