#include "core/wording.h"
#include "steps/order/keyed_scatter.h"
#include "steps/order/reordered_source.h"
#include "steps/step.h"

#include <QJsonArray>

#include <numeric>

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
        scatterKeyedRows(input(), m_columns, false, hashOfKey, byKey, job);
        SortedEntries grouped(byKey.finish());
        return firstOfEachKey(grouped, job);
    }

    /// Back in the input's order.
    std::vector<Partition> firstOfEachKey(SortedEntries &grouped, Job &job)
    {
        Scatter byRow(job, {.bytes = bytesAsEntries(input()), .share = 0.5});
        const RangeBuckets bucketOf(grouped.rows(), byRow.buckets());
        const std::unique_ptr<EntryCursor> cursor = grouped.read(job);
        std::string lastKey;
        std::uint64_t kept = 0;
        std::uint64_t done = 0;
        for (Scatter::Writer writer = byRow.writer(0); const Entry *entry = cursor->peek();
             cursor->skip()) {
            job.report(done += entryHeaderSize + entry->payload.size(), grouped.bytes());
            const KeyedRow row(entry->payload);
            if (row.key == lastKey)
                continue;
            lastKey = row.key;
            writer.add(bucketOf(row.row()), row.row(), row.record);
            ++kept;
        }
        m_rows = kept;
        return byRow.finish();
    }

    std::vector<std::size_t> m_columns;
    std::atomic<std::uint64_t> m_rows = unknown;
};

std::shared_ptr<Source> applyDistinct(std::shared_ptr<Source> input, const Settings &settings,
                                      StepContext &)
{
    std::vector<std::size_t> columns = settings.columns("columns", *input->schema());
    if (columns.empty()) {
        columns.resize(input->schema()->size());
        std::iota(columns.begin(), columns.end(), 0);
    }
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
