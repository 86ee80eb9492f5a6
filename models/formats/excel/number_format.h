#pragma once

#include <cstdint>
#include <string_view>

namespace riffle::excel {

/// What a cell's format makes of its number. A workbook has no other mark for dates.
enum class Display : std::uint8_t { Number, Date, Time, Duration };

Display builtInDisplay(std::uint32_t formatId);
/// For a code such as "d-mmm-yy" or "0.00".
Display displayOf(std::string_view code);

/// Writes every digit of a number, an ISO 8601 date with any time, or h:mm:ss; returns the end.
char *spell(double number, Display display, bool countsFrom1904, char *out);

} // namespace riffle::excel
