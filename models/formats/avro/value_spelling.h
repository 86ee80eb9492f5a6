#pragma once

#include "formats/avro/avro_schema.h"
#include "formats/avro/binary.h"

#include <optional>

// Each function with a cursor takes one value from it.

namespace riffle::avro {

void skipValue(const DataType &type, Cursor &cursor, int depth = 0);

/// The value in Avro's JSON encoding.
void appendEncodedJson(const DataType &type, Cursor &cursor, Bytes &out);

/// The value for people: text as it is, times in ISO form, decimals digit for digit, bytes in
/// hexadecimal, and records, arrays and maps as plain JSON.
void appendSpelling(const DataType &type, Cursor &cursor, Bytes &out);

void requireString(std::string_view text);

/// A date in days or a timestamp in microseconds, if that is exact and in the years 0 to 9999.
std::optional<std::int64_t> timeValue(const DataType &type, std::int64_t stored);

} // namespace riffle::avro
