#pragma once

#include <cstdint>
#include <string_view>

namespace riffle {

/// Past this size not every integer has a double of its own.
constexpr std::int64_t largestExactInteger = std::int64_t(1) << 53;

/// What a cell's text amounts to as a number.
struct Number
{
    enum class Kind : std::uint8_t {
        None,
        Integer,
        Real,
        /// Digits that a number would not keep: 007, +441632960000, an integer past 64 bits.
        Code,
    };

    Kind kind = Kind::None;
    bool grouped = false; ///< It has thousands separators.
    std::int64_t integer = 0;
    double real = 0; ///< Set for an integer too.

    bool isNumber() const { return kind == Kind::Integer || kind == Kind::Real; }
    bool fitsReal() const
    {
        return kind == Kind::Real
               || (kind == Kind::Integer && integer <= largestExactInteger
                   && integer >= -largestExactInteger);
    }
};

/// Reads "12", "-3504.", ".5", "1e-3", "inf" and "1,234.5". Where `decimalMark` is a comma, points
/// separate thousands; blanks and apostrophes always may. The text has no padding.
Number parseNumber(std::string_view text, char decimalMark = '.');

} // namespace riffle
