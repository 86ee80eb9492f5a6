#pragma once

#include "steps/spill/row_keys.h"
#include "steps/spill/scatter.h"

namespace riffle {

enum class KeyOrder : std::uint8_t { Ascending, Descending, None };
enum class Carried : std::uint8_t { Records, Nothing };

/// Scans the source, and adds each row to the scatter as a KeyedRow of those columns' values.
/// With no order, entries go by their keys' hashes, which only brings equal keys together.
void scatterKeyedRows(Source &source, const std::vector<std::size_t> &columns, KeyOrder order,
                      Scatter &scatter, Job &job, Carried carried = Carried::Records);

} // namespace riffle
