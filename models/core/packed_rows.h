#pragma once

#include "core/batch.h"

namespace riffle {

/// Turns each row's values into a record, for formats that have no records of their own.
/// The layout is private to one run of the program.
Records packValues(const Batch &batch, Column &scratch);

/// The inverse of packValues(). Text cells are views into the records.
std::unique_ptr<Batch> unpackValues(std::shared_ptr<const Schema> schema, Records records);

} // namespace riffle
