#pragma once

#include "core/error.h"

#include <string_view>

namespace riffle {

bool isUtf8(std::string_view text);

/// An error at the first line that is not UTF-8, with the commonest other encodings as its fixes.
/// `start` is the place of the text's first byte.
void requireUtf8(std::string_view text, Place start, char lineEnd = '\n');

} // namespace riffle
