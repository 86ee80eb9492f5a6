#pragma once

#include "core/buffer.h"

#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

namespace riffle {

class Pool;

/// A key that belongs to one of several sets.
struct SetKey
{
    std::size_t set;
    std::uint64_t key;
};

/// Asks for the key that has `rank` keys of its set before it.
struct RankQuery
{
    std::size_t set = 0;
    std::uint64_t rank = 0;
    std::uint64_t size = 0; ///< Of the set, and more than `rank`.
    std::uint64_t lowest = 0;
    std::uint64_t highest = UINT64_MAX;
};

/// Goes through the keys of all sets, the same each time, and hands them over one call at a time.
using TakeKeys = std::function<void(std::span<const SetKey>)>;
using KeyPass = std::function<void(const TakeKeys &)>;

/// The exact answers, in fixed memory: each pass narrows down where a key lies, until the keys
/// there are few enough to hold. The queries come in the order of their sets and ranks.
/// With a pool, `pass` goes through the keys of one piece of the table.
std::vector<std::uint64_t> keysAtRanks(std::vector<RankQuery> queries, const KeyPass &pass,
                                       Pool *pool = nullptr);

/// Keys in the order of the numbers, with both zeros alike.
inline std::uint64_t orderedKey(double value)
{
    const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
    return bits >> 63 ? ~bits : bits | std::uint64_t(1) << 63;
}

inline double numberOfKey(std::uint64_t key)
{
    return std::bit_cast<double>(key >> 63 ? key & INT64_MAX : ~key);
}

} // namespace riffle
