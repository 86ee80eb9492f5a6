#include "formats/values/dates.h"

#include "core/value_text.h"
#include "formats/values/words.h"

#include <array>
#include <chrono>

namespace riffle {

namespace {

constexpr std::int64_t microsecondsPerMinute = 60'000'000;
constexpr int firstShortYear = 69; ///< 69 is 1969 and 68 is 2068, as in POSIX.

/// One of a date's three parts: a number, or a month's name.
struct DatePart
{
    int value = 0;
    std::size_t digits = 0;
    bool isName = false;

    bool isShort() const { return digits == 1 || digits == 2; }
};

DatePart takeNumber(std::string_view &text)
{
    DatePart part;
    for (const char digit : takeDigits(text)) {
        if (++part.digits <= 4)
            part.value = part.value * 10 + (digit - '0');
    }
    return part;
}

DatePart takeDatePart(std::string_view &text)
{
    static constexpr std::array<std::string_view, 12> months{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    const std::string_view word = takeWhile(text, isLetter);
    if (word.empty())
        return takeNumber(text);
    for (std::size_t month = 0; word.size() >= 3 && month < months.size(); ++month) {
        if (isWord(word, months[month].substr(0, word.size())))
            return {.value = int(month) + 1, .isName = true};
    }
    return {};
}

std::string_view takeDateSeparator(std::string_view &text)
{
    return takeWhile(
        text, [](char c) { return c == '-' || c == '/' || c == '.' || c == ' ' || c == ','; });
}

/// The commonest spelling, 2024-03-09, whose digits have fixed places.
std::optional<DateValue> takeIsoDate(std::string_view &text)
{
    if (text.size() < 10 || text[4] != '-' || text[7] != '-'
        || (text.size() > 10 && isDigit(text[10])))
        return std::nullopt;
    bool allDigits = true;
    const auto pairAt = [&](std::size_t at) {
        allDigits = allDigits && isDigit(text[at]) && isDigit(text[at + 1]);
        return (text[at] - '0') * 10 + text[at + 1] - '0';
    };
    const int century = pairAt(0);
    const int year = pairAt(2);
    const int month = pairAt(5);
    const int day = pairAt(8);
    const std::optional<std::int64_t> days =
        allDigits ? daysOf(century * 100 + year, month, day) : std::nullopt;
    if (!days)
        return std::nullopt;
    text.remove_prefix(10);
    return DateValue{*days, *days * microsecondsPerDay};
}

void skipWeekday(std::string_view &text)
{
    std::string_view rest = text;
    const std::string_view word = takeWhile(rest, isLetter);
    for (const std::string_view day :
         {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}) {
        if (word.size() >= 3 && isWord(word, day.substr(0, word.size()))
            && !takeDateSeparator(rest).empty())
            text = rest;
    }
}

std::optional<DateValue> takeDate(std::string_view &text, DateOrder order)
{
    skipWeekday(text);
    const DatePart first = takeDatePart(text);
    const std::string_view separator = takeDateSeparator(text);
    const DatePart second = takeDatePart(text);
    const std::string_view secondSeparator = takeDateSeparator(text);
    const DatePart third = takeNumber(text);
    const bool dotted = separator == ".";
    if (!first.isName && !second.isName
        && (separator != secondSeparator || !(dotted || separator == "-" || separator == "/")))
        return std::nullopt;

    DateValue date;
    DatePart year = third;
    DatePart month = second;
    DatePart day = first;
    if (first.digits == 4) {
        std::swap(year, day);
    } else {
        date.needsOrder = !first.isName && !second.isName && !dotted;
        if (first.isName || (date.needsOrder && order == DateOrder::MonthFirst))
            std::swap(month, day);
    }
    // 1.2.10 is a version.
    const bool shortYear = year.digits == 2 && (!dotted || day.digits + month.digits == 4);
    if (!day.isShort() || !(month.isShort() || month.isName) || !(year.digits == 4 || shortYear))
        return std::nullopt;
    if (shortYear)
        year.value += year.value >= firstShortYear ? 1900 : 2000;
    const auto days = daysOf(year.value, month.value, day.value);
    if (!days)
        return std::nullopt;
    date.days = *days;
    date.microseconds = *days * microsecondsPerDay;
    return date;
}

/// The zone's lead over UTC in minutes, where the text is a zone or empty.
std::optional<int> zoneOffset(std::string_view text)
{
    if (text.empty() || isWord(text, "z") || isWord(text, "utc") || isWord(text, "gmt"))
        return 0;
    const bool behind = takePrefix(text, "-");
    if (!behind && !takePrefix(text, "+"))
        return std::nullopt;
    DatePart hours = takeNumber(text);
    DatePart minutes{.digits = 2};
    if (hours.digits == 4) {
        minutes.value = hours.value % 100;
        hours = {.value = hours.value / 100, .digits = 2};
    } else if (takePrefix(text, ":")) {
        minutes = takeNumber(text);
    }
    if (!text.empty() || hours.digits != 2 || hours.value > 14 || minutes.digits != 2
        || minutes.value > 59)
        return std::nullopt;
    return (behind ? -1 : 1) * (hours.value * 60 + minutes.value);
}

/// Microseconds since midnight UTC. Digits that microseconds cannot hold make it no time.
std::optional<std::int64_t> timeOfDay(std::string_view text)
{
    DatePart hour = takeNumber(text);
    if (!hour.isShort() || !takePrefix(text, ":"))
        return std::nullopt;
    const DatePart minute = takeNumber(text);
    const DatePart second = takePrefix(text, ":") ? takeNumber(text) : DatePart{.digits = 2};
    std::int64_t fraction = 0;
    if (takePrefix(text, ".") || takePrefix(text, ",")) {
        std::int64_t unit = 1'000'000;
        for (const char digit : takeDigits(text)) {
            unit /= 10;
            if (unit == 0 && digit != '0')
                return std::nullopt;
            fraction += unit * (digit - '0');
        }
    }
    text = trimmed(text);
    const bool afternoon = isWord(text.substr(0, 2), "pm");
    if (afternoon || isWord(text.substr(0, 2), "am")) {
        if (hour.value > 12)
            return std::nullopt;
        hour.value = hour.value % 12 + (afternoon ? 12 : 0);
        text = trimmed(text.substr(2));
    }
    const std::optional<int> zone = zoneOffset(text);
    if (!zone || hour.value > 23 || minute.digits != 2 || minute.value > 59 || second.digits != 2
        || second.value > 59)
        return std::nullopt;
    return (hour.value * 60 + minute.value - *zone) * microsecondsPerMinute
           + std::int64_t(second.value) * 1'000'000 + fraction;
}

} // namespace

std::optional<std::int64_t> daysOf(int year, int month, int day)
{
    const auto date = std::chrono::year(year) / month / day;
    if (!date.ok())
        return std::nullopt;
    return std::chrono::sys_days(date).time_since_epoch().count();
}

std::optional<DateValue> parseDate(std::string_view text, DateOrder order)
{
    constexpr std::size_t shortestDate = 6;
    if (text.size() < shortestDate)
        return std::nullopt;
    std::optional<DateValue> date = takeIsoDate(text);
    if (!date)
        date = takeDate(text, order);
    if (!date || text.empty())
        return date;
    if (!takePrefix(text, "T") && !takePrefix(text, "t") && !takePrefix(text, ", ")
        && !takePrefix(text, " "))
        return std::nullopt;
    const std::optional<std::int64_t> time = timeOfDay(trimmed(text));
    if (!time)
        return std::nullopt;
    date->microseconds += *time;
    date->hasTime = true;
    return date;
}

} // namespace riffle
