#include "steps/spill/scatter.h"

#include "core/parallel.h"
#include "storage/disk_space.h"
#include "storage/system/pages.h"

#include <bit>

namespace riffle {

namespace {

/// A partition of this size is sorted or hashed inside the processor's cache.
constexpr std::size_t idealPartition = 2 * MiB;
constexpr std::size_t mostBuckets = 1024;
constexpr std::size_t fewestUsefulBuckets = 8;
constexpr std::size_t smallestPage = 4 * KiB;
constexpr std::size_t smallestQuickPage = 16 * KiB;
constexpr std::size_t largestPage = 256 * KiB;

std::size_t memoryFor(const ScatterPlan &plan)
{
    return std::size_t(double(Reservation::available()) * plan.share);
}

/// Each lane, which one worker uses at a time, has an open page for each bucket.
struct PageLayout
{
    std::size_t lanes;
    std::size_t buckets;
    std::size_t pageSize;

    std::size_t openBytes() const { return lanes * buckets * pageSize; }
};

PageLayout layOutPages(const ScatterPlan &plan, std::size_t threads, std::size_t memory)
{
    const std::uint64_t bytes = plan.bytes > 0 ? plan.bytes : 256 * idealPartition;
    PageLayout layout{threads, plan.buckets, 0};
    if (layout.buckets == 0) {
        const std::size_t ideal = std::clamp(memory / 8, 4 * smallestPage, idealPartition);
        layout.buckets = std::clamp<std::uint64_t>(bytes / ideal, 1, mostBuckets);
    }
    layout.pageSize = std::clamp<std::uint64_t>(
        std::bit_floor(bytes / (threads * layout.buckets * 8)), smallestQuickPage, largestPage);
    while (layout.openBytes() > memory) {
        const bool fewerBuckets = plan.buckets == 0 && layout.buckets > fewestUsefulBuckets;
        if (layout.pageSize > smallestQuickPage)
            layout.pageSize /= 2;
        else if (layout.lanes > (fewerBuckets ? 2 : 1))
            layout.lanes = (layout.lanes + 1) / 2;
        else if (fewerBuckets)
            layout.buckets -= layout.buckets / 4;
        else if (layout.pageSize == smallestQuickPage)
            layout.pageSize = smallestPage;
        else
            break;
    }
    return layout;
}

} // namespace

std::uint64_t estimatedRows(const Source &source)
{
    constexpr std::size_t typicalCell = 8;
    const std::size_t columns = std::max<std::size_t>(source.schema()->size(), 1);
    return source.rowCount().value_or(source.estimatedBytes() / (columns * typicalCell));
}

std::uint64_t bytesAsEntries(const Source &source, std::size_t extraPerRow)
{
    return source.estimatedBytes() + estimatedRows(source) * (entryHeaderSize + extraPerRow);
}

std::uint64_t ScatterPlan::spilledBytes() const
{
    // To keep a small part in memory saves little, and later stages need the room.
    const std::uint64_t memory = memoryFor(*this);
    return file || bytes > 2 * memory ? bytes : bytes - std::min(bytes, memory);
}

/// Only what is handed out takes memory.
class Scatter::PageMemory
{
public:
    /// The `open` bytes are for takeFirstPage(), and the `spare` ones for take().
    PageMemory(std::size_t open, std::size_t spare, std::uint64_t expectedUse)
        : m_size(open + spare + Bytes::padding)
        , m_spare(std::int64_t(spare))
        , m_reservation(m_size, m_size)
        , m_pages(m_size, expectedUse)
    {
    }

    char *takeFirstPage(std::size_t size) { return m_pages.data() + m_used.fetch_add(size); }
    /// Null once the spare bytes are used up.
    char *take(std::size_t size)
    {
        const auto wanted = std::int64_t(size);
        return m_spare.fetch_sub(wanted) >= wanted ? takeFirstPage(size) : nullptr;
    }
    std::size_t used() const { return m_used; }
    void releaseUnused() { m_reservation = Reservation(m_used, m_used); }

private:
    std::size_t m_size;
    std::atomic<std::int64_t> m_spare;
    std::atomic<std::size_t> m_used = 0;
    Reservation m_reservation;
    Pages m_pages;
};

/// A bucket's full pages. Each has room for a DiskPage behind it.
struct Scatter::Filed
{
    char *openPage = nullptr;
    std::vector<std::span<char>> pages;
    DiskPage chain;
    std::uint64_t diskBytes = 0;
};

struct Scatter::Lane
{
    std::mutex mutex;
    std::vector<Bucket> buckets;
    std::vector<Filed> filed;
    /// Its own, since the system lets one thread at a time write to a file.
    std::shared_ptr<SpillFile> file;

    void spill(Filed &to, char *page, std::size_t size)
    {
        if (!file)
            file = std::make_shared<SpillFile>();
        std::memcpy(page + size, &to.chain, sizeof(DiskPage));
        to.chain = {file->append({page, size + sizeof(DiskPage)}), size};
        to.diskBytes += size;
    }
};

Scatter::Writer::Writer(Scatter &scatter, Lane &lane)
    : m_scatter(scatter)
    , m_lane(lane)
    , m_buckets(lane.buckets.data())
    , m_lock(lane.mutex)
{
}

Scatter::Scatter(const Job &job, const ScatterPlan &plan)

{
    const std::size_t memory = memoryFor(plan);
    const std::uint64_t spilled = plan.spilledBytes();
    if (spilled > 0)
        requireFreeSpace(resources().spillFolder, spilled);

    const PageLayout layout = layOutPages(plan, job.threads(), memory);
    m_buckets = layout.buckets;
    m_pageSize = layout.pageSize;
    m_spillAll = (spilled > 0 && spilled == plan.bytes) || layout.openBytes() > memory;
    m_memory = std::make_shared<PageMemory>(layout.openBytes(),
                                            m_spillAll ? 0 : memory - layout.openBytes(),
                                            plan.bytes > 0 ? plan.bytes : UINT64_MAX);
    for (std::size_t i = 0; i < layout.lanes; ++i) {
        Lane &lane = *m_lanes.emplace_back(std::make_unique<Lane>());
        lane.buckets.resize(m_buckets);
        lane.filed.resize(m_buckets);
        lane.file = plan.file;
    }
}

Scatter::~Scatter() = default;

Scatter::Writer Scatter::writer(std::size_t worker)
{
    return {*this, *m_lanes[worker % m_lanes.size()]};
}

void Scatter::addToFullPage(Lane &lane, std::size_t bucket, std::uint64_t key, Parts parts)
{
    Filed &filed = lane.filed[bucket];
    std::size_t size = entryHeaderSize;
    for (const std::string_view part : parts)
        size += part.size();

    if (size <= m_pageSize / 2) {
        Bucket &to = lane.buckets[bucket];
        turnPage(lane, bucket);
        to.next = writeEntry(to.next, key, parts);
    } else if (char *ownPage = m_memory->take(size + sizeof(DiskPage))) {
        filed.pages.emplace_back(ownPage, writeEntry(ownPage, key, parts));
    } else {
        Bytes page(size + sizeof(DiskPage));
        writeEntry(page.data(), key, parts);
        lane.spill(filed, page.data(), size);
    }
}

void Scatter::turnPage(Lane &lane, std::size_t index)
{
    Bucket &bucket = lane.buckets[index];
    Filed &filed = lane.filed[index];
    if (!filed.openPage) {
        filed.openPage = m_memory->takeFirstPage(m_pageSize);
    } else if (char *fresh = m_memory->take(m_pageSize)) {
        filed.pages.emplace_back(filed.openPage, bucket.next);
        filed.openPage = fresh;
    } else {
        lane.spill(filed, filed.openPage, std::size_t(bucket.next - filed.openPage));
    }
    bucket.next = filed.openPage;
    bucket.end = filed.openPage + m_pageSize - sizeof(DiskPage);
}

std::vector<Partition> Scatter::finish()
{
    std::uint64_t spilled = 0;
    for (const auto &lane : m_lanes)
        spilled += lane->file ? lane->file->size() : 0;
    const bool spillRest = m_spillAll || spilled > m_memory->used();
    std::vector<Partition> partitions(m_buckets);
    for (std::size_t i = 0; i < m_buckets; ++i) {
        Partition &partition = partitions[i];
        for (const auto &lane : m_lanes) {
            const Bucket &bucket = lane->buckets[i];
            Filed &filed = lane->filed[i];
            if (filed.openPage)
                filed.pages.emplace_back(filed.openPage, bucket.next);
            for (const std::span<char> page : filed.pages) {
                if (spillRest) {
                    lane->spill(filed, page.data(), page.size());
                } else {
                    partition.pages.emplace_back(page.data(), page.size());
                    partition.bytes += page.size();
                }
            }
            if (filed.diskBytes > 0)
                partition.chains.push_back({lane->file, filed.chain});
            partition.rows += bucket.rows;
            partition.bytes += filed.diskBytes;
            partition.diskBytes += filed.diskBytes;
            partition.lowestKey = std::min(partition.lowestKey, bucket.lowestKey);
            partition.highestKey = std::max(partition.highestKey, bucket.highestKey);
        }
        partition.memory = spillRest ? nullptr : m_memory;
    }
    m_lanes.clear();
    m_memory->releaseUnused();
    m_memory.reset();
    return partitions;
}

void scatterAgain(const Partition &partition, Scatter &scatter, Job &job,
                  const std::function<std::size_t(const Entry &)> &bucketOf)
{
    PageReader reader(partition);
    std::mutex readerMutex;
    std::uint64_t done = 0;
    std::vector<Bytes> buffers(job.threads());
    Workers(job, largestPage).run([&](std::uint64_t, std::size_t worker) -> std::optional<Commit> {
        std::unique_lock lock(readerMutex);
        buffers[worker].clear();
        const std::string_view page = reader.next(buffers[worker]);
        job.report(done += page.size(), partition.bytes);
        lock.unlock();
        if (page.empty())
            return std::nullopt;
        Scatter::Writer writer = scatter.writer(worker);
        forEachEntry(page,
                     [&](Entry entry) { writer.add(bucketOf(entry), entry.key, entry.payload); });
        return Commit();
    });
}

} // namespace riffle
