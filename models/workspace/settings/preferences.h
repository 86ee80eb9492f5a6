#pragma once

#include "core/resources.h"
#include "storage/cache.h"

namespace riffle {

/// What the user has chosen for all tables and jobs.
struct Preferences
{
    static constexpr std::size_t leastMemory = 64 * MiB;

    Resources resources{};
    QString exportFolder{}; ///< Empty means beside the input.
    std::uint64_t cacheLimit = usualCacheLimit;

    static Preferences stored();
    void store() const;
    /// For the jobs that start from now on.
    void apply() const;
};

} // namespace riffle
