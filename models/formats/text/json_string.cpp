#include "formats/text/json_string.h"

#include "formats/text/escaping.h"

namespace riffle {

namespace {

char *putJsonEscape(char byte, char *out)
{
    constexpr std::string_view special = "\"\\\n\r\t";
    constexpr std::string_view digits = "0123456789abcdef";
    *out++ = '\\';
    if (const std::size_t which = special.find(byte); which != std::string_view::npos) {
        *out++ = R"("\nrt)"[which];
        return out;
    }
    out = std::copy_n("u00", 3, out);
    *out++ = digits[std::size_t(byte >> 4)];
    *out++ = digits[std::size_t(byte & 15)];
    return out;
}

} // namespace

void appendJsonString(std::string_view text, Bytes &out)
{
    constexpr std::size_t longestEscape = 6;
    char *at = out.extend(longestEscape * text.size() + 2);
    *at++ = '"';
    at = putEscaped(text, '"', at, putJsonEscape);
    *at++ = '"';
    out.resize(std::size_t(at - out.data()));
}

} // namespace riffle
