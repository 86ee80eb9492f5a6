#pragma once

#include "core/column.h"

namespace riffle {

constexpr std::int64_t microsecondsPerDay = 86'400'000'000;

/// Room enough for any one value that the functions below write.
constexpr std::size_t longestValueText = 40;

/// The shortest text that reads back as the same number, with ".0" after a whole one.
/// Like its neighbours, it ignores the locale and returns the end of what it wrote.
char *formatReal(double value, char *out);
/// The same without the ".0".
char *putShortest(double value, char *out);
/// Any value that Column::integers holds: a number, true or false, or an ISO 8601 date and time.
char *formatInteger(std::int64_t value, Type type, char *out);

/// Fills `texts` with the standard spelling of each value. A tensor is spelled as its elements,
/// in brackets, and a sparse one as {"index":element} for those that it stores.
void formatValues(const Column &values, const Field &field, Column &texts);

} // namespace riffle
