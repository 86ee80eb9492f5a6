#pragma once

#include "formats/arrays/row_layout.h"
#include "modules/hdf5/library.h"

namespace riffle::hdf5 {

/// Appends the slots for one item of a stored type, several for a compound, and returns the type
/// to read it as. A type that no column can hold is an error.
Handle appendSlots(const Session &session, hid_t storedType, const QString &name,
                   RowLayout &layout);

/// The compound type with one member for each slot.
Handle compoundType(const Session &session, const RowLayout &layout);

} // namespace riffle::hdf5
