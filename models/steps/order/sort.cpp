#include "core/wording.h"
#include "steps/order/keyed_scatter.h"
#include "steps/order/reordered_source.h"
#include "steps/step.h"

namespace riffle {

namespace {

class SortedSource final : public ReorderedSource
{
public:
    SortedSource(std::shared_ptr<Source> input, std::vector<std::size_t> columns, KeyOrder order)
        : ReorderedSource(std::move(input))
        , m_columns(std::move(columns))
        , m_order(order)
    {
    }

private:
    QString stage() const override { return tr("Sorting"); }

    /// Where the ranges of keys lie is known only once all have been seen.
    std::vector<Partition> collect(Job &job) override
    {
        constexpr std::uint64_t worthSplitting = 4 * MiB;
        Scatter scatter(
            job,
            {.bytes = bytesAsEntries(input(), KeyedRow::overhead), .share = 0.4, .buckets = 1});
        scatterKeyedRows(input(), m_columns, m_order, scatter, job);
        const std::vector<Partition> all = scatter.finish();
        return all.front().bytes < worthSplitting ? all : splitInOrder(all.front(), job);
    }

    void trimToRecords(std::span<std::string_view> payloads) const override
    {
        for (std::size_t i = 0; i < payloads.size(); ++i) {
            prefetch(payloads[std::min(i + 16, payloads.size() - 1)]);
            payloads[i] = KeyedRow(payloads[i]).record;
        }
    }

    std::vector<std::size_t> m_columns;
    KeyOrder m_order;
};

std::shared_ptr<Source> applySort(std::shared_ptr<Source> input, const Settings &settings,
                                  StepContext &)
{
    std::vector<std::size_t> columns = settings.columns("columns", *input->schema());
    if (columns.empty())
        throw Error::wrongCall(tr("There is nothing to sort by."), tr("Choose a column."));
    return std::make_shared<SortedSource>(std::move(input), std::move(columns),
                                          settings.is("order", "descending") ? KeyOrder::Descending
                                                                             : KeyOrder::Ascending);
}

QString describeSort(const Settings &settings)
{
    return (settings.is("order", "descending") ? tr("Sort by %1, descending") : tr("Sort by %1"))
        .arg(settings.listed("columns"));
}

} // namespace

StepKind sortStep()
{
    return {.name = "sort",
            .title = tr("Sort"),
            .group = tr("Rows"),
            .help = tr("Missing cells come last, and rows that tie keep their order."),
            .settings = {{.name = "columns",
                          .label = tr("By"),
                          .kind = Setting::Kind::Columns,
                          .types = keyTypes()},
                         {.name = "order",
                          .label = tr("Order"),
                          .kind = Setting::Kind::Choice,
                          .preset = "ascending",
                          .choices = {{"ascending", tr("Ascending")},
                                      {"descending", tr("Descending")}}}},
            .apply = applySort,
            .describe = describeSort};
}

} // namespace riffle
