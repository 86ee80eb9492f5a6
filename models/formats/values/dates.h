#pragma once

#include "formats/read_options.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace riffle {

/// A date, with or without a time of day.
struct DateValue
{
    std::int64_t days = 0;         ///< Since 1970.
    std::int64_t microseconds = 0; ///< Since 1970; in UTC where the text names a zone.
    bool hasTime = false;
    bool needsOrder = false; ///< Spelled as 03/04/2024 is, where day and month may change places.
};

/// Reads 2024-03-09, 2024/3/9, 9.3.2024, 03/09/24, 9 Mar 2024 and March 9, 2024, each with an
/// optional time such as T17:05:09.25+01:00 or 5:05 PM. The text has no padding.
std::optional<DateValue> parseDate(std::string_view text, DateOrder order = DateOrder::DayFirst);

/// Days since 1970, if there is such a day.
std::optional<std::int64_t> daysOf(int year, int month, int day);

} // namespace riffle
