#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace riffle {

/// Copies the text, but leaves each control character, backslash and `quote` to
/// `putEscape(byte, out)`. Both return the end of what they wrote.
template<typename PutEscape>
char *putEscaped(std::string_view text, char quote, char *out, PutEscape putEscape)
{
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t everyByte = 0x0101010101010101;
    const auto below = [](std::uint64_t word, std::uint8_t limit) {
        return (word - limit * everyByte) & ~word & (0x80 * everyByte);
    };
    while (!text.empty()) {
        for (std::uint64_t word = 0; text.size() > sizeof word;) {
            std::memcpy(&word, text.data(), sizeof word);
            std::memcpy(out, &word, sizeof word);
            const std::uint64_t special = below(word, ' ') | below(word ^ ('\\' * everyByte), 1)
                                          | below(word ^ (std::uint8_t(quote) * everyByte), 1);
            if (special != 0) {
                out += std::countr_zero(special) / 8;
                text.remove_prefix(std::size_t(std::countr_zero(special) / 8));
                break;
            }
            out += sizeof word;
            text.remove_prefix(sizeof word);
        }
        const char byte = text.front();
        text.remove_prefix(1);
        if (std::uint8_t(byte) < ' ' || byte == '\\' || byte == quote)
            out = putEscape(byte, out);
        else
            *out++ = byte;
    }
    return out;
}

} // namespace riffle
