#pragma once

#include "formats/arrays/row_layout.h"

namespace riffle {

constexpr std::string_view npyMagic = "\x93NUMPY";

/// The slot for a type as NumPy spells it: "<f4", "|S10", "<M8[D]". Unset for one that no column
/// can hold.
std::optional<Slot> slotOfDtype(const QString &dtype);

/// The other way round, as a Python string. For a tensor, it is the type of the elements.
std::string dtypeOf(const Slot &slot);
/// A structured type with one named field for each slot.
std::string dtypeOf(const RowLayout &layout);

/// All that comes before the rows of a C-ordered array, at least `size` bytes long.
std::string npyHeader(const std::string &dtype, std::span<const std::size_t> shape,
                      std::size_t size = 0);

} // namespace riffle
