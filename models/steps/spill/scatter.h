#pragma once

#include "core/source.h"
#include "steps/spill/partition.h"

#include <functional>

namespace riffle {

/// About how much a table takes as entries with `extraPerRow` bytes beside each record.
std::uint64_t bytesAsEntries(const Source &source, std::size_t extraPerRow = 0);
/// Its row count, or a guess from its size.
std::uint64_t estimatedRows(const Source &source);

struct ScatterPlan
{
    std::uint64_t bytes = 0; ///< About how much the entries will take; 0 when unknown.
    double share = 0.75;     ///< Of the budget that is still free.
    std::size_t buckets = 0; ///< 0 leaves it to the size and the budget.
    /// When set, every entry goes to this file.
    std::shared_ptr<SpillFile> file{};

    /// About how many of the bytes would go to disk.
    std::uint64_t spilledBytes() const;
};

/// Deals entries from many workers into buckets: in memory while its share of the budget lasts,
/// and on disk from then on.
class Scatter
{
    struct Bucket
    {
        char *next = nullptr;
        char *end = nullptr;
        std::uint64_t rows = 0;
        std::uint64_t lowestKey = UINT64_MAX;
        std::uint64_t highestKey = 0;
    };
    struct Filed;
    struct Lane;
    class PageMemory;

public:
    /// One worker's access, to be held for a batch of entries.
    class Writer
    {
    public:
        /// The payload is the concatenation of `parts`.
        template<typename... Parts>
        void add(std::size_t bucket, std::uint64_t key, Parts... parts)
        {
            const std::size_t size = entryHeaderSize + (parts.size() + ...);
            Bucket &to = m_buckets[bucket];
            ++to.rows;
            to.lowestKey = std::min(to.lowestKey, key);
            to.highestKey = std::max(to.highestKey, key);
            if (size > std::size_t(to.end - to.next)) [[unlikely]] {
                m_scatter.addToFullPage(m_lane, bucket, key, {parts...});
                return;
            }
            to.next = writeEntry(to.next, key, {parts...});
            // Too many pages are open for the processor to foresee where the next write goes.
            __builtin_prefetch(to.next + 64, 1);
            __builtin_prefetch(to.next + 128, 1);
        }

    private:
        friend Scatter;
        Writer(Scatter &scatter, Lane &lane);

        Scatter &m_scatter;
        Lane &m_lane;
        Bucket *m_buckets;
        std::unique_lock<std::mutex> m_lock;
    };

    /// Fails at once when the disk has no room for what the plan would spill.
    Scatter(const Job &job, const ScatterPlan &plan);
    ~Scatter();

    std::size_t buckets() const { return m_buckets; }
    /// Spreads evenly distributed keys over the buckets, in their order.
    std::size_t bucketOfHash(std::uint64_t hash) const { return ((hash >> 32) * m_buckets) >> 32; }
    Writer writer(std::size_t worker);
    /// One partition a bucket. It gives back the memory that they do not need.
    std::vector<Partition> finish();

private:
    using Parts = std::initializer_list<std::string_view>;

    [[gnu::always_inline]] static char *writeEntry(char *out, std::uint64_t key, Parts parts)
    {
        char *end = out + entryHeaderSize;
#pragma GCC unroll 4
        for (const std::string_view part : parts)
            end = std::copy_n(part.data(), part.size(), end);
        const auto size = std::uint32_t(std::size_t(end - out) - entryHeaderSize);
        std::memcpy(out, &key, sizeof key);
        std::memcpy(out + sizeof key, &size, sizeof size);
        return end;
    }

    void addToFullPage(Lane &lane, std::size_t bucket, std::uint64_t key, Parts parts);
    void turnPage(Lane &lane, std::size_t index);

    std::size_t m_buckets = 1;
    std::size_t m_pageSize = 0;
    bool m_spillAll = false;
    std::vector<std::unique_ptr<Lane>> m_lanes;
    std::shared_ptr<PageMemory> m_memory;
};

/// Spreads the numbers below `count` evenly over buckets, in their order.
class RangeBuckets
{
public:
    RangeBuckets(std::uint64_t count, std::size_t buckets)
        : m_scale(UINT64_MAX / std::max<std::uint64_t>(count, 1))
        , m_buckets(buckets)
    {
    }

    std::size_t operator()(std::uint64_t number) const
    {
        return (((number * m_scale) >> 32) * m_buckets) >> 32;
    }

private:
    std::uint64_t m_scale;
    std::size_t m_buckets;
};

/// Deals a partition's entries again, on all of the job's threads.
void scatterAgain(const Partition &partition, Scatter &scatter, Job &job,
                  const std::function<std::size_t(const Entry &)> &bucketOf);

} // namespace riffle
