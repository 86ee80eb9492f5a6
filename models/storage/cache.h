#pragma once

#include <QStringList>

#include <cstdint>

// The cache is all that Riffle keeps on disk only to be quick: its files in cacheFolder(), and the
// nameless copies that make a compressed file seekable while it is open.

namespace riffle {

constexpr std::uint64_t usualCacheLimit = std::uint64_t(32) << 30;

std::uint64_t cacheLimit();
void setCacheLimit(std::uint64_t bytes);

std::uint64_t cacheSize();

/// Deletes the oldest files, other than those `inUse`, until the cache holds at most `bytes`.
void trimCache(std::uint64_t bytes, const QStringList &inUse);

/// Counts a nameless copy as part of the cache, for as long as it lives.
class CacheShare
{
public:
    CacheShare() = default;
    CacheShare(const CacheShare &) = delete;
    ~CacheShare();

    void add(std::uint64_t bytes);
    /// Whether all copies together have reached the limit.
    static bool isExhausted();

private:
    std::uint64_t m_bytes = 0;
};

} // namespace riffle
