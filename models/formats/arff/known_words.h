#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace riffle::arff {

/// Remembers what short cells stood for, since labels and dates repeat. Looking one up takes no
/// branch that depends on its length.
class KnownWords
{
public:
    struct Key
    {
        std::array<std::uint64_t, 3> words{};
        std::uint64_t sizeAndColumn = 0;

        Key() = default;
        /// Reads into the margin of the cell's block.
        Key(std::string_view cell, std::size_t column)
            : sizeAndColumn(column << 8 | cell.size())
        {
            static constexpr std::array<std::uint64_t, 6> onesThenZeros{~0ULL, ~0ULL, ~0ULL};
            decltype(words) mask;
            std::memcpy(&mask, reinterpret_cast<const char *>(&onesThenZeros[3]) - cell.size(),
                        sizeof mask);
            std::memcpy(&words, cell.data(), sizeof words);
            words = {words[0] & mask[0], words[1] & mask[1], words[2] & mask[2]};
        }

        bool operator==(const Key &other) const
        {
            return ((words[0] ^ other.words[0]) | (words[1] ^ other.words[1])
                    | (words[2] ^ other.words[2]) | (sizeAndColumn ^ other.sizeAndColumn))
                   == 0;
        }
    };

    struct Entry
    {
        Key key{};
        std::string_view label{};
        std::int64_t time = 0;
    };

    static bool fits(std::string_view cell)
    {
        return !cell.empty() && cell.size() <= sizeof(Key::words);
    }

    /// It may hold another key, which the caller is free to replace.
    Entry &placeOf(const Key &key)
    {
        constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
        const std::uint64_t mixed =
            ((key.sizeAndColumn * odd + key.words[2]) * odd + key.words[1]) * odd;
        return m_entries[(mixed ^ mixed >> 32 ^ key.words[0]) * odd >> (64 - placeBits)];
    }

private:
    static constexpr int placeBits = 10;
    std::array<Entry, 1 << placeBits> m_entries;
};

} // namespace riffle::arff
