#pragma once

#include "core/column.h"

#include <vector>

namespace riffle {

/// Numbers the different values of a column from 0, by their text in the standard spelling.
class Dictionary
{
public:
    static constexpr std::int32_t absent = -1;
    static constexpr std::int32_t missing = -2;

    Dictionary() = default;
    explicit Dictionary(const std::vector<std::string> &values);

    std::size_t size() const { return m_values.size(); }
    std::string_view operator[](std::size_t code) const { return m_values[code]; }
    /// About how much memory it takes, with a count for each value.
    std::size_t bytes() const { return m_textBytes + 64 * size(); }

    /// The value's code, which is the next one if it is new.
    std::int32_t add(std::string_view value);
    std::int32_t find(std::string_view value) const;

    /// The code of each cell of a column that is no tensor, or `missing`.
    void addAll(const Column &values, Buffer<std::int32_t> &codes);
    /// The same, with `absent` for values that it does not have.
    void findAll(const Column &values, Buffer<std::int32_t> &codes) const;

private:
    struct Slot
    {
        std::uint64_t hash = 0;
        std::int32_t code = absent;
    };

    std::size_t slotOf(std::string_view value, std::uint64_t hash) const;
    void grow();

    std::vector<Slot> m_slots = std::vector<Slot>(64);
    std::vector<std::string_view> m_values;
    Arena m_text;
    std::size_t m_textBytes = 0;
};

/// A hash that is the same on every machine and in every version, since exports depend on it.
std::uint64_t frozenHash(std::string_view text, std::uint64_t seed = 0);

} // namespace riffle
