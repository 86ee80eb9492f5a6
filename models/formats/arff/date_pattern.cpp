#include "formats/arff/date_pattern.h"

#include "core/value_text.h"
#include "formats/values/dates.h"
#include "formats/values/words.h"

#include <array>

namespace riffle::arff {

namespace {

bool isAmong(char letter, std::string_view letters)
{
    return letters.find(letter) != std::string_view::npos;
}

int valueOf(std::string_view digits)
{
    int value = 0;
    for (const char digit : digits)
        value = value * 10 + (digit - '0');
    return value;
}

/// The fields of a date as they are met.
struct Moment
{
    int year = 1970;
    int month = 1;
    int day = 1;
    int dayOfYear = 1;
    int hour = 0;
    bool afternoon = false;
    int minute = 0;
    int second = 0;
    int microsecond = 0;
    int zoneMinutes = 0;

    bool setNumber(char letter, std::size_t count, std::string_view digits);
    bool takeName(char letter, std::string_view &text);
    bool takeZone(std::string_view &text);
    std::optional<std::int64_t> microseconds() const;
};

bool Moment::setNumber(char letter, std::size_t count, std::string_view digits)
{
    const int value = valueOf(digits);
    // clang-format off
    switch (letter) {
    // Java's century follows today's date. A file should read the same in any year.
    case 'y': year = value + (count > 2 || digits.size() != 2 ? 0 : value < 69 ? 2000 : 1900); return year <= 9999;
    case 'M': month = value; return value <= 12;
    case 'd': day = value; return value <= 31;
    case 'D': dayOfYear = value; return value >= 1 && value <= (daysOf(year, 2, 29) ? 366 : 365);
    case 'H': hour = value; return value < 24;
    case 'k': hour = value % 24; return value <= 24;
    case 'h':
    case 'K': hour = value % 12; return value <= 12;
    case 'm': minute = value; return value < 60;
    case 's': second = value; return value < 60;
    // clang-format on
    default:
        // To Java these are milliseconds; whoever writes more than three S means a fraction.
        if (count <= 3) {
            microsecond = value % 1000 * 1000;
            return value < 1000;
        }
        const std::string fraction = std::string(digits) + "000000";
        microsecond = valueOf(fraction.substr(0, 6));
        return valueOf(fraction.substr(6)) == 0;
    }
}

bool Moment::takeName(char letter, std::string_view &text)
{
    constexpr std::array months{"jan", "feb", "mar", "apr", "may", "jun",
                                "jul", "aug", "sep", "oct", "nov", "dec"};
    if (isAmong(letter, "zZX"))
        return takeZone(text);
    const std::string_view word = takeWhile(text, isLetter);
    if (letter == 'a') {
        afternoon = isWord(word, "pm");
        return afternoon || isWord(word, "am");
    }
    if (letter == 'M') {
        const auto named = [&](const char *name) { return isWord(word.substr(0, 3), name); };
        month = int(std::ranges::find_if(months, named) - months.begin()) + 1;
    }
    return !word.empty() && month <= 12;
}

bool Moment::takeZone(std::string_view &text)
{
    const bool named = takePrefix(text, "GMT") || takePrefix(text, "UTC") || takePrefix(text, "Z");
    const bool behind = takePrefix(text, "-");
    if (!behind && !takePrefix(text, "+"))
        return named;
    const std::string_view digits = takeDigits(text);
    const std::string_view minutes = digits.size() == 4      ? digits.substr(2)
                                     : takePrefix(text, ":") ? takeDigits(text)
                                                             : "";
    if (digits.empty() || digits.size() == 3 || digits.size() > 4 || minutes.size() > 2)
        return false;
    zoneMinutes = (valueOf(digits.substr(0, 2)) * 60 + valueOf(minutes)) * (behind ? -1 : 1);
    return true;
}

std::optional<std::int64_t> Moment::microseconds() const
{
    const std::optional<std::int64_t> days = daysOf(year, month, day);
    if (!days)
        return std::nullopt;
    const std::int64_t minutes =
        (afternoon && hour < 12 ? hour + 12 : hour) * 60 + minute - zoneMinutes;
    return (*days + dayOfYear - 1) * microsecondsPerDay + (minutes * 60 + second) * 1'000'000
           + microsecond;
}

} // namespace

bool DatePattern::Part::isNumber() const
{
    return count > 0
           && (letter == 'M'
                   ? count < 3
                   : letter != 'E' && letter != 'a' && letter != 'X' && (letter | 0x20) != 'z');
}

std::optional<DatePattern> DatePattern::compile(std::string_view pattern)
{
    DatePattern compiled;
    for (bool quoted = false; !pattern.empty();) {
        const char letter = pattern.front();
        if (takePrefix(pattern, "''")) {
            compiled.m_parts.push_back({letter});
        } else if (takePrefix(pattern, "'")) {
            quoted = !quoted;
        } else if (quoted || !isLetter(letter)) {
            compiled.m_parts.push_back({letter});
            pattern.remove_prefix(1);
        } else if (isAmong(letter, "yMdDEaHkhKmsSzZX")) {
            compiled.m_parts.push_back(
                {letter, takeWhile(pattern, [=](char c) { return c == letter; }).size()});
            compiled.m_hasTime |= !isAmong(letter, "yMdDE");
        } else {
            return std::nullopt;
        }
    }
    return compiled;
}

std::optional<std::int64_t> DatePattern::parse(std::string_view text) const
{
    constexpr std::size_t mostDigits = 9;
    Moment moment;
    for (std::size_t i = 0; i < m_parts.size(); ++i) {
        const Part &part = m_parts[i];
        bool fits = false;
        if (part.isNumber()) {
            const bool abuts = i + 1 < m_parts.size() && m_parts[i + 1].isNumber();
            std::string_view front =
                text.substr(0, abuts ? std::min(part.count, mostDigits) : mostDigits);
            const std::string_view digits = takeDigits(front);
            text.remove_prefix(digits.size());
            fits = !digits.empty() && moment.setNumber(part.letter, part.count, digits);
        } else {
            fits = part.count == 0 ? takePrefix(text, {&part.letter, 1})
                                   : moment.takeName(part.letter, text);
        }
        if (!fits)
            return std::nullopt;
    }
    return text.empty() || text == "Z" ? moment.microseconds() : std::nullopt;
}

} // namespace riffle::arff
