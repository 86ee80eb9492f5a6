#pragma once

#include "core/source.h"

namespace riffle {

/// The name of the column that stands for one element of a tensor: "pixels_0".
QString elementName(const Field &tensor, std::size_t element);

/// The source with a column for each element of each tensor, for a format that has only plain
/// cells. Sparse tensors wider than `widestSparse` stay as they are. The source must outlive the
/// result, which is for one attempt (see withRestart()).
std::unique_ptr<Source> spreadTensors(Source &source, std::size_t widestSparse);

} // namespace riffle
