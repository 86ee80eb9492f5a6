#pragma once

#include "storage/file.h"
#include "storage/inputs/origin.h"

namespace riffle {

/// A regular file, as long as it is now. `path` may be empty.
std::shared_ptr<Input> plainInput(File file, const QString &path, Origin origin);

/// A regular file that never ends: reads wait for it to grow.
std::shared_ptr<Input> followedInput(File file, Origin origin);

/// A stretch of another input: `size` bytes from `start` on, or else all the rest.
std::shared_ptr<Input> sliceOf(std::shared_ptr<Input> whole, std::uint64_t start,
                               std::optional<std::uint64_t> size, Origin origin);

} // namespace riffle
