#pragma once

#include "core/error.h"
#include "storage/input.h"

namespace riffle {

/// The input with every layer of compression taken off; itself when it has none.
std::shared_ptr<Input> decompressed(std::shared_ptr<Input> input, Job &job);

/// The error for a file with more layers than deepestNesting.
Error nestedTooDeeply(const QString &name);

} // namespace riffle
