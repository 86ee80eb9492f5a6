#pragma once

#include "statistics/value_key.h"

#include <array>
#include <vector>

namespace riffle {

/// Keeps the values that are seen most. A hash deals them into sets of four places, and in each
/// set a newcomer takes the place of the rarest (the Space-Saving algorithm).
class FrequentSketch
{
public:
    struct Candidate
    {
        ValueKey key = 0;
        std::uint64_t count = 0; ///< Since it took its place.
        std::uint64_t error = 0; ///< The most times that it can have been seen before.
        std::size_t place = 0;
    };

    /// `places` is a power of two, at least four.
    explicit FrequentSketch(std::size_t places)
        : m_sets(places / ways)
        , m_mask(m_sets.size() - 1)
    {
    }

    Candidate add(Counted value, std::uint64_t hash)
    {
        // The hash's low bits are the distinct sketch's.
        const std::size_t index = (hash >> 24) & m_mask;
        Set &set = m_sets[index];
        // The least of these is the way that holds the key, or else the rarest one.
        std::uint64_t least = UINT64_MAX;
#pragma GCC unroll 4
        for (std::size_t way = 0; way < ways; ++way) {
            const std::uint64_t other = -std::uint64_t(set.keys[way] != value.key);
            least = std::min(least, ((set.bounds[way] + 1) * ways & other) + way);
        }
        const std::size_t way = least % ways;
        const std::uint64_t kept = -std::uint64_t(least < ways);
        set.keys[way] = value.key;
        set.bounds[way] += value.count;
        set.counts[way] = (set.counts[way] & kept) + value.count;
        return candidateAt(index, way);
    }

    /// Those that were seen more than once, and more often than chance explains.
    std::vector<Candidate> candidates() const;

private:
    static constexpr std::size_t ways = 4;

    struct Set
    {
        std::array<ValueKey, ways> keys{};
        std::array<std::uint64_t, ways> bounds{};
        std::array<std::uint64_t, ways> counts{};
    };

    Candidate candidateAt(std::size_t index, std::size_t way) const
    {
        const Set &set = m_sets[index];
        return {set.keys[way], set.counts[way], set.bounds[way] - set.counts[way],
                index * ways + way};
    }

    std::vector<Set> m_sets;
    std::size_t m_mask;
};

} // namespace riffle
