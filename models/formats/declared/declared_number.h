#pragma once

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

// Where a format says that a cell is a number, 007 and +1 are numbers too.

namespace riffle {

constexpr std::string_view withoutPlusSign(std::string_view text)
{
    return text.size() > 1 && text[0] == '+' && text[1] != '-' ? text.substr(1) : text;
}

/// Takes inf and nan too.
inline std::optional<double> declaredReal(std::string_view text)
{
    text = withoutPlusSign(text);
    double value = 0;
    const char *end = text.data() + text.size();
    const auto result = fast_float::from_chars(text.data(), end, value);
    if (result.ec == std::errc::invalid_argument || result.ptr != end)
        return std::nullopt;
    return value;
}

inline std::optional<std::int64_t> declaredInteger(std::string_view text)
{
    text = withoutPlusSign(text);
    std::int64_t value = 0;
    const char *end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    if (result.ec != std::errc() || result.ptr != end)
        return std::nullopt;
    return value;
}

/// One finite number, or several with commas between.
inline bool isListOfNumbers(std::string_view text)
{
    for (std::size_t comma = text.find(','); comma != std::string_view::npos;
         comma = text.find(',')) {
        if (!declaredReal(text.substr(0, comma)))
            return false;
        text.remove_prefix(comma + 1);
    }
    return std::isfinite(declaredReal(text).value_or(NAN));
}

} // namespace riffle
