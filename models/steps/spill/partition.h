#pragma once

#include "core/buffer.h"
#include "storage/spill_file.h"

#include <QtEndian>

#include <memory>
#include <vector>

namespace riffle {

/// What travels through partitions. Entries are ordered by key and then by their bytes, so a
/// payload starts with whatever breaks ties.
struct Entry
{
    std::uint64_t key = 0;
    std::string_view payload;

    bool operator<(const Entry &other) const
    {
        if (key != other.key)
            return key < other.key;
        // Ties are common in a sort, and are broken within a few words: too few for a call.
        constexpr std::size_t word = sizeof(quint64);
        const std::size_t shared = std::min({payload.size(), other.payload.size(), 4 * word});
        for (std::size_t at = 0; at + word <= shared; at += word) {
            const auto own = qFromBigEndian<quint64>(payload.data() + at);
            const auto others = qFromBigEndian<quint64>(other.payload.data() + at);
            if (own != others)
                return own < others;
        }
        return payload < other.payload;
    }
};

/// In a page, an entry is its key, the size of its payload, and the payload.
constexpr std::size_t entryHeaderSize = sizeof(std::uint64_t) + sizeof(std::uint32_t);

template<typename T>
T loadBytes(const char *bytes)
{
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// Valid as long as `value` is.
template<typename T>
std::string_view bytesOf(const T &value)
{
    return {reinterpret_cast<const char *>(&value), sizeof value};
}

/// Asks the processor for bytes that will be needed soon, or for the first of many.
inline void prefetch(std::string_view bytes)
{
    constexpr std::size_t cacheLine = 64;
    const std::size_t size = std::min(bytes.size(), 16 * cacheLine);
    for (std::size_t offset = 0; offset < size; offset += cacheLine)
        __builtin_prefetch(bytes.data() + offset);
    __builtin_prefetch(bytes.data() + size);
}

/// The first entry of what is left of a page.
inline Entry takeEntry(std::string_view &rest)
{
    const char *at = rest.data();
    const auto size = loadBytes<std::uint32_t>(at + sizeof(std::uint64_t));
    rest.remove_prefix(entryHeaderSize + size);
    return {loadBytes<std::uint64_t>(at), {at + entryHeaderSize, size}};
}

template<typename Visit>
void forEachEntry(std::string_view page, Visit &&visit)
{
    while (!page.empty())
        visit(takeEntry(page));
}

/// Where a page lies in a spill file. Each page there is followed by the place of the one written
/// before it, so that the memory which keeps track of them does not grow with the data.
struct DiskPage
{
    std::uint64_t offset = 0;
    std::uint64_t size = 0; ///< 0 ends a chain.
};

/// The pages that one worker wrote for one partition.
struct PageChain
{
    std::shared_ptr<SpillFile> file;
    DiskPage last;
};

/// Entries in no particular order, in memory, on disk or both. Copies share the pages.
struct Partition
{
    std::uint64_t rows = 0;
    std::uint64_t bytes = 0;
    std::uint64_t diskBytes = 0;
    std::uint64_t lowestKey = UINT64_MAX;
    std::uint64_t highestKey = 0;
    std::vector<std::string_view> pages{};
    std::vector<PageChain> chains{};
    std::shared_ptr<const void> memory{}; ///< Owns `pages`.

    std::shared_ptr<SpillFile> anyFile() const { return chains.empty() ? nullptr : chains[0].file; }
};

/// Goes through a partition's pages, in the same order every time.
class PageReader
{
public:
    explicit PageReader(const Partition &partition);

    /// Empty after the last. A page from disk is appended to `buffer`, which does not move when it
    /// has room for the page and a DiskPage.
    std::string_view next(Bytes &buffer);
    /// The size of the page that next() would return.
    std::size_t nextSize() const;

private:
    const Partition &m_partition;
    std::size_t m_nextInMemory = 0;
    std::vector<PageChain> m_chains;
};

/// Calls `visit` with each of a partition's entries, which is valid for that call only.
template<typename Visit>
void forEachEntry(const Partition &partition, Bytes &buffer, Visit &&visit)
{
    for (PageReader reader(partition); reader.nextSize() > 0;) {
        buffer.clear();
        forEachEntry(reader.next(buffer), visit);
    }
}

} // namespace riffle
