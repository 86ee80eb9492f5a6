#pragma once

#include "core/buffer.h"

namespace riffle {

/// Appends UTF-8 text as a JSON string, with its quotes.
void appendJsonString(std::string_view text, Bytes &out);

} // namespace riffle
