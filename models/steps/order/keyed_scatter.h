#pragma once

#include "steps/spill/row_keys.h"
#include "steps/spill/scatter.h"

namespace riffle {

/// Scans the source, and adds each row to the scatter as a KeyedRow of those columns' values.
/// `entryKeyOf` turns its key into the entry's, whose leading bits choose the bucket.
void scatterKeyedRows(Source &source, const std::vector<std::size_t> &columns, bool descending,
                      std::uint64_t (*entryKeyOf)(std::string_view), Scatter &scatter, Job &job);

} // namespace riffle
