#pragma once

#include "core/error.h"
#include "formats/arrays/row_layout.h"

namespace riffle {

/// Reads one slot of each of `rows` rows into `values`. `place` is that of the first row.
void decodeCells(const Slot &slot, const char *firstRow, std::size_t rowBytes, std::size_t rows,
                 const Place &place, Column &values);

/// Stores `rows` values, from `first` on, in one slot of consecutive rows. The slot must be able
/// to hold them. A slot for text takes a column of text.
void encodeCells(const Column &values, const Field &field, std::size_t first, std::size_t rows,
                 const Slot &slot, char *firstRow, std::size_t rowBytes);

} // namespace riffle
