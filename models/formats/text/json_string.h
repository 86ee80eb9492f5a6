#pragma once

#include "core/buffer.h"

namespace riffle {

/// How many bytes putJsonString() may touch for a text of that size, beside Buffer's padding.
constexpr std::size_t roomForJsonString(std::size_t size)
{
    return 6 * size + 2;
}

/// Writes UTF-8 text as a JSON string, with its quotes, and returns the end of what it wrote.
char *putJsonString(std::string_view text, char *out);

inline void appendJsonString(std::string_view text, Bytes &out)
{
    const char *end = putJsonString(text, out.extend(roomForJsonString(text.size())));
    out.resize(std::size_t(end - out.data()));
}

} // namespace riffle
