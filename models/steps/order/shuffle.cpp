#include "steps/order/shuffle.h"

#include "core/wording.h"
#include "steps/order/reordered_source.h"
#include "steps/spill/row_hash.h"
#include "steps/spill/scatter.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace riffle {

namespace {

Commit countInto(RowTally &tally, std::uint64_t firstRow, Records records)
{
    constexpr std::size_t lookAhead = 8;
    std::uint64_t checksum = 0;
    for (std::size_t row = 0; row < records.size(); ++row) {
        prefetch(records[std::min(row + lookAhead, records.size() - 1)]);
        checksum += XXH3_64bits(records[row].data(), records[row].size());
    }
    return
        [&tally, checksum, rows = records.size(), sample = tally.sample.offer(firstRow, records)] {
            tally.rows += rows;
            tally.checksum += checksum;
            sample();
        };
}

class ShuffledSource final : public ReorderedSource
{
public:
    ShuffledSource(const std::shared_ptr<Source> &input, Seed seed)
        : ReorderedSource(input)
        , m_keyOf(seed)
        , m_noRows{.sample = RowSample(input)}
    {
    }

    std::optional<ShuffleReport> report() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_report;
    }

private:
    QString stage() const override { return tr("Shuffling"); }

    std::vector<Partition> collect(Job &job) override
    {
        Scatter scatter(job, {.bytes = bytesAsEntries(input())});
        std::vector<Column> scratch(job.threads());
        RowTally before = m_noRows;
        input().scan(job, {}, [&](const Batch &batch, std::size_t worker) {
            const Records records = batch.records(scratch[worker]);
            Scatter::Writer writer = scatter.writer(worker);
            for (std::size_t row = 0; row < records.size(); ++row) {
                const std::uint64_t key = m_keyOf(batch.firstRow + row);
                writer.add(scatter.bucketOfHash(key), key, records[row]);
            }
            return countInto(before, batch.firstRow, records);
        });
        const std::scoped_lock lock(m_mutex);
        m_before = std::move(before);
        return scatter.finish();
    }

    void scanRecords(SortedEntries &entries, Job &job, const Scan &scan,
                     const RecordVisitor &visit) override
    {
        if (!scan.isWhole())
            return ReorderedSource::scanRecords(entries, job, scan, visit);
        RowTally after = m_noRows;
        const auto countAndVisit = [&](std::uint64_t firstRow, Records records,
                                       std::size_t worker) {
            const Commit count = countInto(after, firstRow, records);
            return [count, visited = visit(firstRow, records, worker)] {
                count();
                if (visited)
                    visited();
            };
        };
        ReorderedSource::scanRecords(entries, job, scan, countAndVisit);

        const std::scoped_lock lock(m_mutex);
        if (after.rows != m_before.rows || after.checksum != m_before.checksum)
            throw Error({.file = name()}, tr("The shuffled rows differ from those that were read."),
                        tr("The disk that held them meanwhile may be faulty: try another."));
        m_report = {m_before, std::move(after), entries.diskBytes()};
    }

    const RowHash m_keyOf;
    const RowTally m_noRows;
    mutable std::mutex m_mutex;
    RowTally m_before;
    std::optional<ShuffleReport> m_report;
};

} // namespace

std::shared_ptr<Source> shuffled(std::shared_ptr<Source> input, Seed seed)
{
    return std::make_shared<ShuffledSource>(std::move(input), seed);
}

std::optional<ShuffleReport> shuffleReportOf(const Source &source)
{
    const auto *shuffle = dynamic_cast<const ShuffledSource *>(&source);
    return shuffle ? shuffle->report() : std::nullopt;
}

std::uint64_t shuffleSpillBytes(const Source &source)
{
    return ScatterPlan{.bytes = bytesAsEntries(source)}.spilledBytes();
}

StepKind shuffleStep()
{
    return {.name = "shuffle",
            .title = tr("Shuffle"),
            .group = tr("Rows"),
            .help = tr("Puts the rows in a random order. The same seed gives the same order."),
            .apply = [](std::shared_ptr<Source> input, const Settings &, StepContext &context) {
                return shuffled(std::move(input), context.seed);
            }};
}

} // namespace riffle
