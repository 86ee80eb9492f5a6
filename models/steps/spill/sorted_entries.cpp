#include "steps/spill/sorted_entries.h"

#include "steps/spill/row_hash.h"
#include "steps/spill/scatter.h"
#include "steps/spill/sub_stage.h"

#include <bit>
#include <deque>
#include <future>
#include <numeric>

namespace riffle {

namespace {

constexpr std::uint64_t sampleBytes = 8 * MiB;

/// What a partition takes while it is sorted and read.
std::uint64_t sortingBytes(const Partition &partition)
{
    return partition.diskBytes + partition.rows * (sizeof(Entry) + 2 * sizeof(std::uint32_t));
}

/// About `count` entries and at least two, in order: those at evenly spaced bytes of a partition,
/// each moved by a random amount. Long entries, which are the likeliest to be hit, lie further
/// apart, so that all fit into `sampleBytes`. A page is walked only as far as the last that it
/// gives.
std::vector<Entry> sampleOf(const Partition &partition, std::uint64_t count, Arena &arena, Job &job)
{
    const std::uint64_t spacing = std::max<std::uint64_t>(partition.bytes / count, 1);
    std::vector<Entry> sample;
    std::uint64_t pageEnd = 0;
    std::uint64_t covered = 0;
    std::uint64_t wanted = 0;
    Bytes buffer;
    for (PageReader reader(partition); reader.nextSize() > 0; job.checkpoint()) {
        buffer.clear();
        std::string_view rest = reader.next(buffer);
        for (pageEnd += rest.size(); wanted < pageEnd && !rest.empty();) {
            const std::uint64_t start = pageEnd - rest.size();
            const Entry entry = takeEntry(rest);
            if (start < wanted)
                continue;
            sample.push_back({entry.key, arena.copy(entry.payload)});
            if (sample.size() < 2)
                continue;
            covered += std::max(spacing, entry.payload.size() * (partition.bytes / sampleBytes));
            wanted = covered + mixBits(start) % spacing;
        }
    }
    std::sort(sample.begin(), sample.end());
    return sample;
}

void splitUntilSmall(const Partition &partition, std::uint64_t limit, Job &job,
                     std::vector<Partition> &parts)
{
    if (sortingBytes(partition) > limit && partition.rows > 1) {
        for (const Partition &part : splitInOrder(partition, job))
            splitUntilSmall(part, limit, job, parts);
    } else if (partition.rows > 0) {
        parts.push_back(partition);
    }
}

/// For entries that are each at most a few places from where they belong.
void insertionSort(std::span<Entry> entries)
{
    for (std::size_t i = 1; i < entries.size(); ++i) {
        if (entries[i].key > entries[i - 1].key)
            continue;
        const Entry entry = entries[i];
        std::size_t place = i;
        for (; place > 0 && entry < entries[place - 1]; --place)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

struct SortedRun : EntryRun
{
    Buffer<std::uint32_t> bins;
};

/// A counting sort on the leading bits of the keys, which for hashes and row numbers leaves
/// almost nothing to compare.
void loadSorted(const Partition &partition, SortedRun &run, Job &job)
{
    constexpr std::uint32_t crowdedBin = 16;
    const std::uint64_t range = partition.highestKey - partition.lowestKey;
    const int shift = std::max(int(std::bit_width(range)) - int(std::bit_width(partition.rows)), 0);
    const auto binOf = [lowest = partition.lowestKey, shift](const Entry &entry) {
        return (entry.key - lowest) >> shift;
    };
    run.bytes.clear();
    run.bytes.reserve(partition.diskBytes + sizeof(DiskPage));
    run.entries.resize(partition.rows);
    run.bins.assign((range >> shift) + 1, 0);
    Entry *entries = run.entries.data();
    std::uint32_t *bins = run.bins.data();

    std::vector<std::string_view> pages;
    for (PageReader reader(partition); reader.nextSize() > 0; job.checkpoint()) {
        forEachEntry(pages.emplace_back(reader.next(run.bytes)), [=](const Entry &entry) {
            __builtin_prefetch(entry.payload.data() + 1024);
            ++bins[binOf(entry)];
        });
    }
    std::vector<std::span<Entry>> crowded;
    std::uint32_t place = 0;
    for (std::uint32_t &bin : run.bins) {
        if (bin > crowdedBin)
            crowded.emplace_back(entries + place, bin);
        place += std::exchange(bin, place);
    }
    for (const std::string_view page : pages)
        forEachEntry(page, [=](const Entry &entry) { entries[bins[binOf(entry)]++] = entry; });
    for (const std::span<Entry> bin : crowded)
        std::sort(bin.begin(), bin.end());
    insertionSort(run.entries);
}

class SortingCursor final : public EntryCursor
{
public:
    SortingCursor(std::shared_ptr<const std::vector<Partition>> partitions, std::uint64_t first,
                  Job &job)
        : m_partitions(std::move(partitions))
        , m_job(job)
    {
        std::uint64_t largest = 1;
        for (const Partition &partition : *m_partitions)
            largest = std::max(largest, sortingBytes(partition));
        // Batches that are being worked on hold on to two runs.
        m_memory = Reservation(3 * largest, (2 + job.threads()) * largest);
        m_mostAhead = m_memory.bytes() / largest - 2;

        for (; m_next < m_partitions->size() && (*m_partitions)[m_next].rows <= first; ++m_next)
            first -= (*m_partitions)[m_next].rows;
        for (; first > 0 && peek(); --first)
            skip();
    }

private:
    std::shared_ptr<const EntryRun> nextRun() override
    {
        loadAhead();
        if (m_loading.empty())
            return nullptr;
        std::shared_ptr<const EntryRun> run = m_loading.front().get();
        m_loading.pop_front();
        loadAhead();
        return run;
    }

    void loadAhead()
    {
        const auto policy = m_job.threads() > 1 ? std::launch::async : std::launch::deferred;
        for (; m_loading.size() < m_mostAhead && m_next < m_partitions->size(); ++m_next) {
            const auto load = [this, run = unusedRun(), index = m_next]() mutable {
                loadSorted((*m_partitions)[index], *run, m_job);
                return std::move(run);
            };
            m_loading.push_back(std::async(policy, load));
        }
    }

    /// Runs are used again, since fresh memory costs more than sorting does.
    std::shared_ptr<SortedRun> unusedRun()
    {
        const std::scoped_lock lock(m_spare->mutex);
        std::unique_ptr<SortedRun> run;
        if (m_spare->runs.empty()) {
            run = std::make_unique<SortedRun>();
        } else {
            run = std::move(m_spare->runs.back());
            m_spare->runs.pop_back();
        }
        return {run.release(), [spare = m_spare](SortedRun *used) {
                    const std::scoped_lock returning(spare->mutex);
                    spare->runs.emplace_back(used);
                }};
    }

    struct SpareRuns
    {
        std::mutex mutex;
        std::vector<std::unique_ptr<SortedRun>> runs;
    };

    std::shared_ptr<const std::vector<Partition>> m_partitions;
    Job &m_job;
    Reservation m_memory;
    std::size_t m_mostAhead = 1;
    std::size_t m_next = 0;
    std::shared_ptr<SpareRuns> m_spare = std::make_shared<SpareRuns>();
    std::deque<std::future<std::shared_ptr<SortedRun>>>
        m_loading; ///< Last, so it is awaited first.
};

} // namespace

SortedEntries::SortedEntries(std::vector<Partition> partitions)
{
    for (const Partition &partition : partitions) {
        m_rows += partition.rows;
        m_bytes += partition.bytes;
        m_diskBytes += partition.diskBytes;
    }
    m_partitions = std::make_shared<std::vector<Partition>>(std::move(partitions));
}

std::unique_ptr<EntryCursor> SortedEntries::read(Job &job, std::uint64_t first)
{
    const std::unique_lock lock = lockPatiently(m_mutex, job);
    const auto limit =
        std::clamp<std::uint64_t>(Reservation::available() / 4, 64 * KiB, 1024 * MiB);
    std::vector<Partition> parts;
    for (const Partition &partition : *m_partitions)
        splitUntilSmall(partition, limit, job, parts);
    m_partitions = std::make_shared<std::vector<Partition>>(std::move(parts));
    return std::make_unique<SortingCursor>(m_partitions, first, job);
}

void SortedEntries::scan(Job &job, const Scan &scan,
                         const std::function<Commit(EntryBatch &, std::size_t worker)> &visit)
{
    const std::unique_ptr<EntryCursor> cursor = read(job, scan.from);
    std::vector<EntryBatch> batches(job.threads());
    std::uint64_t nextRow = scan.from;
    std::uint64_t done = 0;
    const auto cut = [&](std::size_t worker) {
        EntryBatch &batch = batches[worker];
        batch.firstRow = nextRow;
        batch.payloads.clear();
        std::size_t bytes = 0;
        while (batch.firstRow < scan.until && bytes < bytesPerCutBatch && cursor->peek()) {
            const std::string_view payload = cursor->take(batch.held).payload;
            batch.payloads.append(payload);
            bytes += entryHeaderSize + payload.size();
        }
        nextRow += batch.payloads.size();
        job.report(done += bytes, m_bytes);
        return bytes > 0;
    };
    cutAndWork(job, scan.bytesPerWorker, cut, [&](std::size_t worker) {
        const HeldRuns held = std::exchange(batches[worker].held, {});
        return visit(batches[worker], worker);
    });
}

std::vector<Partition> splitInOrder(const Partition &partition, Job &job)
{
    constexpr std::uint64_t samplesPerPart = 16;
    if (partition.rows < 2)
        return {partition};

    // Parts are only as many as are needed, or their list would grow with the data.
    const std::uint64_t size = std::max(partition.bytes, sortingBytes(partition));
    const std::uint64_t idealPart =
        std::clamp<std::uint64_t>(Reservation::available() / 16, 16 * KiB, 8 * MiB);
    const std::uint64_t affordable = Reservation::available() / (64 * KiB);
    const std::uint64_t parts =
        std::clamp<std::uint64_t>(std::min(size / idealPart, affordable), 8, 1024);
    const std::uint64_t samples = std::clamp<std::uint64_t>(
        sampleBytes / (partition.bytes / partition.rows), 2, parts * samplesPerPart);

    Arena arena;
    const std::vector<Entry> sample = sampleOf(partition, samples, arena, job);
    const std::size_t ranges = std::min<std::size_t>(parts, sample.size());
    std::vector<Entry> bounds;
    for (std::size_t range = 1; range < ranges; ++range)
        bounds.push_back(sample[range * sample.size() / ranges]);

    Scatter scatter(job,
                    {.bytes = partition.bytes, .buckets = ranges, .file = partition.anyFile()});
    scatterAgain(partition, scatter, job, [&](const Entry &entry) {
        return std::size_t(std::upper_bound(bounds.begin(), bounds.end(), entry) - bounds.begin());
    });
    return scatter.finish();
}

} // namespace riffle
