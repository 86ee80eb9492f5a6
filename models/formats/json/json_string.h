#pragma once

#include <string_view>

namespace riffle::json {

/// How many bytes writeString() may touch for a text of that size.
constexpr std::size_t roomForString(std::size_t size)
{
    return 6 * size + 2;
}

/// Writes UTF-8 text in quotes, with JSON's escapes, and returns the end of what it wrote.
char *writeString(std::string_view text, char *out);

} // namespace riffle::json
