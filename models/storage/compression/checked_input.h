#pragma once

#include "storage/compression/inflate.h"

namespace riffle {

/// The same bytes, but reaching their end is an error unless they match the checksum.
std::shared_ptr<Input> checkedInput(std::shared_ptr<Input> content, Checksum expected);

} // namespace riffle
