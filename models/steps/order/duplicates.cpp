#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/order/keyed_scatter.h"
#include "steps/order/reordered_source.h"
#include "steps/step.h"

#include <QJsonArray>

namespace riffle {

namespace {

class DistinctSource final : public ReorderedSource
{
public:
    DistinctSource(std::shared_ptr<Source> input, std::vector<std::size_t> columns)
        : ReorderedSource(std::move(input))
        , m_columns(std::move(columns))
    {
    }

    std::optional<std::uint64_t> rowCount() const override
    {
        const std::uint64_t rows = m_rows;
        return rows == unknown ? std::nullopt : std::optional(rows);
    }

private:
    static constexpr std::uint64_t unknown = UINT64_MAX;

    QString stage() const override { return tr("Finding duplicates"); }

    std::vector<Partition> collect(Job &job) override
    {
        const std::uint64_t keyBytes =
            input().estimatedBytes() / schema()->size() * m_columns.size();
        Scatter byKey(
            job, {.bytes = bytesAsEntries(input(), KeyedRow::overhead) + keyBytes, .share = 0.5});
        scatterKeyedRows(input(), m_columns, KeyOrder::None, byKey, job);
        SortedEntries grouped(byKey.finish());
        return firstOfEachKey(grouped, job);
    }

    /// Back in the input's order.
    std::vector<Partition> firstOfEachKey(SortedEntries &grouped, Job &job)
    {
        Scatter byRow(job, {.bytes = bytesAsEntries(input()), .share = 0.5});
        const RangeBuckets bucketOf(grouped.rows(), byRow.buckets());
        const std::unique_ptr<EntryCursor> cursor = grouped.read(job);
        std::vector<EntryBatch> batches(job.threads());
        Entry latest;
        HeldRuns latestRun;
        std::uint64_t kept = 0;
        std::uint64_t done = 0;
        // Keys are far apart in memory, so only those with equal hashes are looked at here.
        const auto cut = [&](std::size_t worker) {
            EntryBatch &firsts = batches[worker];
            firsts.payloads.clear();
            std::size_t bytes = 0;
            for (; bytes < bytesPerCutBatch && cursor->peek(); cursor->skip()) {
                const Entry &entry = cursor->hold(firsts.held);
                bytes += entryHeaderSize + entry.payload.size();
                if (latest.payload.empty() || entry.key != latest.key
                    || KeyedRow(entry.payload).key != KeyedRow(latest.payload).key)
                    firsts.payloads.append(entry.payload);
                latest = entry;
            }
            latestRun = firsts.held;
            kept += firsts.payloads.size();
            job.report(done += bytes, grouped.bytes());
            return bytes > 0;
        };
        cutAndWork(job, 0, cut, [&](std::size_t worker) {
            const HeldRuns held = std::exchange(batches[worker].held, {});
            const Records firsts = batches[worker].payloads;
            Scatter::Writer writer = byRow.writer(worker);
            for (std::size_t i = 0; i < firsts.size(); ++i) {
                prefetch(firsts[std::min(i + 8, firsts.size() - 1)]);
                const KeyedRow row(firsts[i]);
                writer.add(bucketOf(row.row()), row.row(), row.record);
            }
            return Commit();
        });
        m_rows = kept;
        return byRow.finish();
    }

    std::vector<std::size_t> m_columns;
    std::atomic<std::uint64_t> m_rows = unknown;
};

std::shared_ptr<Source> applyDistinct(std::shared_ptr<Source> input, const Settings &settings,
                                      StepContext &)
{
    std::vector<std::size_t> columns =
        chosenOrAll(settings.columns("columns", *input->schema()), *input->schema());
    if (columns.empty())
        return input;
    return std::make_shared<DistinctSource>(std::move(input), std::move(columns));
}

QString describeDistinct(const Settings &settings)
{
    return settings.texts("columns").isEmpty()
               ? tr("Remove duplicates")
               : tr("Remove duplicates of %1").arg(settings.listed("columns"));
}

} // namespace

StepKind removeDuplicatesStep()
{
    return {.name = "remove-duplicates",
            .title = tr("Remove duplicates"),
            .group = tr("Rows"),
            .help = tr("Of rows that have the same values, keeps the first."),
            .settings = {{.name = "columns",
                          .label = tr("Compare"),
                          .kind = Setting::Kind::Columns,
                          .preset = QJsonArray(),
                          .hint = tr("All columns")}},
            .apply = applyDistinct,
            .describe = describeDistinct};
}

} // namespace riffle
