#include "formats/values/units.h"

#include "formats/values/words.h"

namespace riffle {

std::string_view unitOf(std::string_view text)
{
    constexpr std::size_t longestUnit = 16;
    takePrefix(text, "-");
    for (const std::string_view currency : {"$", "€", "£", "¥", "₹"}) {
        if (text.starts_with(currency))
            return text.substr(0, currency.size());
    }
    if (text.empty() || !isDigit(text.front()))
        return {};
    takeWhile(text, [](char c) { return isDigit(c) || c == '.' || c == ',' || c == ' '; });
    const bool isUnit =
        !text.empty() && text.size() <= longestUnit
        && (isLetter(text[0]) || text[0] == '%' || text[0] == '$' || std::uint8_t(text[0]) >= 0x80);
    // An exponent is none, nor is a wide space between thousands.
    return isUnit && (!isDigit(text.back()) || (isLetter(text[0]) && (text[0] | 0x20) != 'e'))
               ? text
               : std::string_view();
}

std::string withoutUnit(std::string_view text, std::string_view unit)
{
    const std::string_view own = unitOf(text);
    if (own.empty() || own != unit)
        return std::string(text);
    return std::string(trimmed({text.begin(), own.begin()}))
        .append(trimmed({own.end(), text.end()}));
}

} // namespace riffle
