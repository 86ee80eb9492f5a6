#pragma once

#include "core/batch.h"

#include <array>

namespace riffle {

/// A split adds one ordinary column that names each row's part. So the parts pass through any step
/// that keeps columns, show in the table, and are written to a plain export. Before a split, every
/// row is a training row.
enum class Part : std::uint8_t { Train, Validation, Test };

constexpr std::array<std::string_view, 3> partNames{"train", "val", "test"};

/// The column for a split to add, under a name that `schema` does not have yet.
Field partField(const Schema &schema);
/// The category whose declared values are partNames.
std::optional<std::size_t> partColumn(const Schema &schema);

/// Fills `parts` with one for each row. `column` is the partColumn() of the batch's schema.
void readParts(const Batch &batch, std::optional<std::size_t> column, Buffer<Part> &parts);

} // namespace riffle
