#pragma once

#include "core/column.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>

namespace riffle {

/// Stands for a value in 64 bits: a number itself, or the hash of a text. An integer has the key
/// of the equal real, so a column can widen while it is being counted.
using ValueKey = std::uint64_t;

/// Every integer smaller than this in size is a double.
constexpr std::int64_t exactIntegers = std::int64_t(1) << 53;

/// A value and how often it was seen.
struct Counted
{
    ValueKey key = 0;
    std::uint64_t count = 0;
};

inline ValueKey keyOfReal(double value)
{
    return std::bit_cast<ValueKey>(value + 0.0);
}

/// Each small integer trades places with the large one whose bits spell it as a double, and all
/// others stay. So no two integers share a key, and the function is its own inverse.
inline ValueKey keyOfInteger(std::int64_t value)
{
    if (value >= -exactIntegers && value <= exactIntegers)
        return keyOfReal(double(value));
    const auto spelled = std::bit_cast<double>(value);
    const double size = std::abs(spelled);
    if (size >= 1 && size <= double(exactIntegers) && double(std::int64_t(spelled)) == spelled)
        return ValueKey(std::int64_t(spelled));
    return ValueKey(value);
}

inline std::int64_t integerOfKey(ValueKey key)
{
    return std::int64_t(keyOfInteger(std::int64_t(key)));
}

ValueKey keyOfText(std::string_view text);
/// Of a cell that is neither missing nor a tensor.
ValueKey keyOfCell(const Column &column, std::size_t row);

/// `type` is neither text nor a tensor.
inline double numberOfKey(ValueKey key, Type type)
{
    return type == Type::Real ? std::bit_cast<double>(key) : double(integerOfKey(key));
}
/// The number in its standard spelling.
std::string textOfKey(ValueKey key, Type type);
QString integerText(std::int64_t value, Type type);

/// Spreads a key's bits evenly (the finaliser of SplitMix64).
constexpr std::uint64_t scrambled(std::uint64_t key)
{
    key += 0x9E3779B97F4A7C15;
    key = (key ^ (key >> 30)) * 0xBF58476D1CE4E5B9;
    key = (key ^ (key >> 27)) * 0x94D049BB133111EB;
    return key ^ (key >> 31);
}

} // namespace riffle
