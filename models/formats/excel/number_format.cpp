#include "formats/excel/number_format.h"

#include "core/integer_text.h"
#include "core/value_text.h"
#include "formats/values/numbers.h"
#include "formats/values/words.h"

#include <cmath>
#include <cstdio>

namespace riffle::excel {

namespace {

constexpr std::int64_t millisecondsPerDay = microsecondsPerDay / 1000;

char *spellClock(std::int64_t milliseconds, char *out)
{
    const int seconds = int(milliseconds / 1000 % 3600);
    out += std::snprintf(out, longestValueText, "%02d:%02d:%02d", int(milliseconds / 3'600'000),
                         seconds / 60, seconds % 60);
    if (const int fraction = int(milliseconds % 1000); fraction != 0)
        out += std::snprintf(out, 6, ".%03d", fraction);
    return out;
}

char *spellDate(std::int64_t milliseconds, bool countsFrom1904, char *out)
{
    // Excel takes 1900 for a leap year: day 60 never was, and the days before it are one off.
    constexpr std::int64_t falseLeapDay = 60;
    const std::int64_t serial = milliseconds / millisecondsPerDay;
    if (!countsFrom1904 && serial == falseLeapDay)
        return std::copy_n("1900-02-29", 10, out);
    const std::int64_t serialOf1970 = countsFrom1904          ? 24'107
                                      : serial < falseLeapDay ? 25'568
                                                              : 25'569;
    if (milliseconds % millisecondsPerDay == 0)
        return formatInteger(serial - serialOf1970, Type::Date, out);
    return formatInteger((milliseconds - serialOf1970 * millisecondsPerDay) * 1000, Type::DateTime,
                         out);
}

} // namespace

Display builtInDisplay(std::uint32_t formatId)
{
    const auto within = [=](std::uint32_t first, std::uint32_t last) {
        return formatId >= first && formatId <= last;
    };
    if (formatId == 46)
        return Display::Duration;
    if (within(18, 21) || within(32, 33) || within(45, 47))
        return Display::Time;
    // From 27 on they are East Asian.
    return within(14, 22) || within(27, 36) || within(50, 58) ? Display::Date : Display::Number;
}

Display displayOf(std::string_view code)
{
    std::string letters;
    while (!code.empty() && code.front() != ';') {
        const char c = code.front();
        code.remove_prefix(1);
        if (c == '"' || c == '[') {
            const char close = c == '[' ? ']' : c;
            const std::string_view inside =
                takeWhile(code, [=](char each) { return each != close; });
            if (c == '[' && !inside.empty() && inside.find_first_not_of("hHmMsS") == inside.npos)
                return Display::Duration;
        } else if (c != '\\' && c != '_' && c != '*') {
            letters += isLetter(c) ? char(c | 0x20) : c;
            continue;
        }
        code.remove_prefix(std::min<std::size_t>(1, code.size()));
    }
    const auto has = [&](const char *any) { return letters.find_first_of(any) != letters.npos; };
    if (letters.find("general") != letters.npos || has("#?"))
        return Display::Number;
    return has("yd")   ? Display::Date
           : has("hs") ? Display::Time
           : has("m")  ? Display::Date
                       : Display::Number;
}

char *spell(double number, Display display, bool countsFrom1904, char *out)
{
    constexpr double serialOfYear10000 = 2'957'004;
    if (display != Display::Number && number >= 0 && number < serialOfYear10000) {
        const std::int64_t milliseconds = std::llround(number * millisecondsPerDay);
        const bool noDay =
            milliseconds < millisecondsPerDay && (display == Display::Time || !countsFrom1904);
        return display == Display::Duration || noDay ? spellClock(milliseconds, out)
                                                     : spellDate(milliseconds, countsFrom1904, out);
    }
    if (std::abs(number) <= double(largestExactInteger) && double(std::int64_t(number)) == number)
        return putInteger(std::int64_t(number), out);
    return formatReal(number, out);
}

} // namespace riffle::excel
