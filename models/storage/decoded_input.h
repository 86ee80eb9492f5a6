#pragma once

#include "storage/input.h"

namespace riffle {

/// The input as UTF-8 without a byte order mark. It is decoded by the encoding named, else by its
/// mark, else not at all. An unknown name is a wrong call; bytes that do not decode are an error
/// when they are read. Input that is UTF-8 already passes unchecked and keeps its random access.
std::shared_ptr<Input> asUtf8(std::shared_ptr<Input> input, const QString &encodingName, Job &job);

} // namespace riffle
