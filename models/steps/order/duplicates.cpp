#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/derive/row_selection.h"
#include "steps/order/keyed_scatter.h"
#include "steps/order/reordered_source.h"
#include "steps/spill/sub_stage.h"
#include "steps/step.h"

#include <QJsonArray>

namespace riffle {

namespace {

/// Hands over the first row of each key, as KeyedRows in no order, and returns how many there are.
std::uint64_t findFirsts(Source &source, const std::vector<std::size_t> &columns, Carried carried,
                         Job &job, const std::function<void(std::uint64_t rows)> &onceGrouped,
                         const std::function<void(Records firsts, std::size_t worker)> &take)
{
    const std::uint64_t keyBytes =
        source.estimatedBytes() / source.schema()->size() * columns.size();
    const std::uint64_t leftOut = carried == Carried::Nothing ? source.estimatedBytes() : 0;
    Scatter byKey(job, {.bytes = bytesAsEntries(source, KeyedRow::overhead) + keyBytes - leftOut,
                        .share = 0.5});
    scatterKeyedRows(source, columns, KeyOrder::None, byKey, job, carried);
    SortedEntries grouped(byKey.finish());
    onceGrouped(grouped.rows());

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
        take(batches[worker].payloads, worker);
        return Commit();
    });
    return kept;
}

/// For keys that are most of a row: the rows travel with them, and then back into their order.
class DistinctRows final : public ReorderedSource
{
public:
    DistinctRows(std::shared_ptr<Source> input, std::vector<std::size_t> columns)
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
        std::optional<Scatter> byRow;
        std::optional<RangeBuckets> bucketOf;
        const auto prepare = [&](std::uint64_t rows) {
            byRow.emplace(job, ScatterPlan{.bytes = bytesAsEntries(input()), .share = 0.5});
            bucketOf.emplace(rows, byRow->buckets());
        };
        m_rows = findFirsts(input(), m_columns, Carried::Records, job, prepare,
                            [&](Records firsts, std::size_t worker) {
                                Scatter::Writer writer = byRow->writer(worker);
                                for (std::size_t i = 0; i < firsts.size(); ++i) {
                                    prefetch(firsts[std::min(i + 8, firsts.size() - 1)]);
                                    const KeyedRow row(firsts[i]);
                                    writer.add((*bucketOf)(row.row()), row.row(), row.record);
                                }
                            });
        return byRow->finish();
    }

    std::vector<std::size_t> m_columns;
    std::atomic<std::uint64_t> m_rows = unknown;
};

/// For short keys: they alone are grouped, and the input is read again for the rows that they mark.
class DistinctKeys final : public StepSource
{
public:
    DistinctKeys(const std::shared_ptr<Source> &input, std::vector<std::size_t> columns)
        : StepSource(input)
        , m_shared(input)
        , m_columns(std::move(columns))
    {
    }

    std::optional<std::uint64_t> rowCount() const override
    {
        const std::scoped_lock lock(m_mutex);
        return m_firsts ? m_firsts->rowCount() : std::nullopt;
    }
    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return input().unpack(records);
    }
    std::optional<TextRecords> textRecords() const override { return input().textRecords(); }
    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        firsts(job)->scan(job, scan, visit);
    }

private:
    std::shared_ptr<Source> firsts(Job &job)
    {
        const std::unique_lock marking = lockPatiently(m_marking, job);
        if (m_firsts && *m_markedSchema == *schema())
            return m_firsts;
        const SubStage stage(job, tr("Finding duplicates"));
        std::vector<bool> marks;
        std::mutex mutex;
        findFirsts(
            input(), m_columns, Carried::Nothing, job,
            [&](std::uint64_t rows) { marks.resize(rows); },
            [&](Records firsts, std::size_t) {
                const std::scoped_lock lock(mutex);
                for (const std::string_view first : firsts)
                    marks[KeyedRow(first).row()] = true;
            });
        m_markedSchema = schema();
        const std::scoped_lock lock(m_mutex);
        return m_firsts = markedRows(m_shared, std::move(marks));
    }

    std::shared_ptr<Source> m_shared;
    std::vector<std::size_t> m_columns;
    std::timed_mutex m_marking;
    mutable std::mutex m_mutex;
    std::shared_ptr<Source> m_firsts;
    std::shared_ptr<const Schema> m_markedSchema;
};

std::shared_ptr<Source> applyDistinct(std::shared_ptr<Source> input, const Settings &settings,
                                      StepContext &)
{
    std::vector<std::size_t> columns =
        chosenOrAll(settings.columns("columns", *input->schema()), *input->schema());
    if (columns.empty())
        return input;
    const bool marksFit =
        input->estimatedBytes() > 0 && estimatedRows(*input) <= resources().memory;
    if (2 * columns.size() <= input->schema()->size() && marksFit)
        return std::make_shared<DistinctKeys>(input, std::move(columns));
    return std::make_shared<DistinctRows>(std::move(input), std::move(columns));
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
