#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

namespace riffle {

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr bool isLetter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

constexpr bool isBlank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

constexpr std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    return text;
}

/// Whether the text is that lower-case word, in any letter case.
constexpr bool isWord(std::string_view text, std::string_view word)
{
    return std::ranges::equal(text, word,
                              [](char a, char b) { return (isLetter(a) ? a | 0x20 : a) == b; });
}

constexpr bool takePrefix(std::string_view &text, std::string_view prefix)
{
    const bool found = text.starts_with(prefix);
    if (found)
        text.remove_prefix(prefix.size());
    return found;
}

template<typename Predicate>
constexpr std::string_view takeWhile(std::string_view &text, Predicate belongs)
{
    std::size_t size = 0;
    while (size < text.size() && belongs(text[size]))
        ++size;
    const std::string_view taken = text.substr(0, size);
    text.remove_prefix(size);
    return taken;
}

constexpr std::string_view takeDigits(std::string_view &text)
{
    return takeWhile(text, isDigit);
}

/// Whether a cell of numbers, dates or booleans counts as missing. Among text these are values.
constexpr bool isNullWord(std::string_view text)
{
    return text.size() <= 4
           && (text.empty() || text == "?" || isWord(text, "na") || isWord(text, "nan")
               || isWord(text, "-nan") || isWord(text, "null") || isWord(text, "n/a")
               || isWord(text, "#n/a"));
}

constexpr std::optional<bool> parseBoolean(std::string_view text)
{
    if (isWord(text, "true"))
        return true;
    if (isWord(text, "false"))
        return false;
    return std::nullopt;
}

} // namespace riffle
