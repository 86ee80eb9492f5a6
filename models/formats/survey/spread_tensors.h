#pragma once

#include "core/source.h"

namespace riffle {

/// The name of the column that stands for one element of a tensor: "pixels_0".
QString elementName(const Field &tensor, std::size_t element);

/// Scans for a visitor that writes out the zeros of sparse tensors. Where those are wide, it gets a
/// few rows at a time on one worker, so that what it makes of them fits in memory.
void scanToExpand(Source &source, Job &job, const Scan &scan, const Visitor &visit);

/// The source with a column for each element of each tensor, for a format that has only plain
/// cells. Sparse tensors wider than `widestSparse` stay as they are. The source must outlive the
/// result, which is for one attempt (see withRestart()).
std::unique_ptr<Source> spreadTensors(Source &source, std::size_t widestSparse);

} // namespace riffle
