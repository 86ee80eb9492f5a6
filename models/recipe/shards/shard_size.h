#pragma once

#include <cstdint>

namespace riffle {

/// The most that one part of an export may hold. 0 sets no limit; with neither, there are no parts.
struct ShardSize
{
    std::uint64_t rows = 0;
    /// Of rows before they are encoded: their text, or else their values in memory.
    std::uint64_t bytes = 0;

    bool isSet() const { return rows > 0 || bytes > 0; }
};

} // namespace riffle
