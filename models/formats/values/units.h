#pragma once

#include <string>
#include <string_view>

namespace riffle {

/// What stands beside the number in $1,200, 45% or 2.83 km. Empty for any other text.
std::string_view unitOf(std::string_view text);

/// The number alone if the text has that unit, and else the text.
std::string withoutUnit(std::string_view text, std::string_view unit);

} // namespace riffle
