#pragma once

#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>

namespace riffle {

/// The digits of a number below 10^8, from 0 to 9, the first in the lowest byte.
inline std::uint64_t eightDigits(std::uint32_t number)
{
    const std::uint64_t fours = number / 10'000 | std::uint64_t(number % 10'000) << 32;
    const std::uint64_t hundreds = fours * 5243 >> 19 & 0x0000007f0000007f;
    const std::uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    const std::uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000f;
    return tens | (twos - tens * 10) << 8;
}

/// Writes a number in decimal digits and returns their end. `out` has room for 20 bytes. Two to
/// eight digits are made side by side in one word, with no branch on how many there are.
inline char *putInteger(std::int64_t value, char *out)
{
    static_assert(std::endian::native == std::endian::little);
    if (std::uint64_t(value) < 10) {
        *out = char('0' + value);
        return out + 1;
    }
    *out = '-';
    out += value < 0;
    const std::uint64_t size = value < 0 ? 0 - std::uint64_t(value) : std::uint64_t(value);
    if (size >= 100'000'000) [[unlikely]]
        return std::to_chars(out, out + 19, size).ptr;
    const std::uint64_t digits = eightDigits(std::uint32_t(size));
    const int zeros = std::countr_zero(digits | std::uint64_t(1) << 56) / 8;
    const std::uint64_t text = (digits | 0x3030303030303030) >> 8 * zeros;
    std::memcpy(out, &text, sizeof text);
    return out + 8 - zeros;
}

} // namespace riffle
