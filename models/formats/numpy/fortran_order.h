#pragma once

#include "formats/arrays/array.h"

namespace riffle {

/// Like storedArray(), for an array whose first index changes fastest. Each row is scattered over
/// the whole input, so one that is compressed is first copied to a spill file.
Array fortranArray(const std::shared_ptr<Input> &input, std::uint64_t start, std::uint64_t rows,
                   const std::vector<std::size_t> &cellShape, RowLayout layout, Job &job);

} // namespace riffle
