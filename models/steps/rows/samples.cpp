#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/kinds.h"
#include "steps/parts.h"
#include "steps/rows/lots.h"

#include <cmath>
#include <numeric>

namespace riffle {

namespace {

using Sizes = std::vector<std::uint64_t>;

/// The first lot is the sample, of the sizes that `choose` gives.
Dealer dealerOfSample(const std::function<Sizes(const Sizes &)> &choose)
{
    return [=](const Sizes &sizes) {
        const Sizes chosen = choose(sizes);
        std::vector<Sizes> lots;
        for (std::size_t i = 0; i < sizes.size(); ++i)
            lots.push_back({chosen[i], sizes[i] - chosen[i]});
        return lots;
    };
}

std::shared_ptr<Source> withoutSecondLot(std::shared_ptr<Source> input, const MarkRows &lots,
                                         Job &job)
{
    const auto keep = [=](const Batch &batch, Buffer<std::uint8_t> &marks) {
        lots(batch, marks);
        for (std::uint8_t &mark : marks)
            mark = mark != 1;
    };
    return selectRows(std::move(input), keep, job);
}

std::shared_ptr<Source> applyFirstRows(std::shared_ptr<Source> input, const Settings &settings,
                                       StepContext &context)
{
    const std::uint64_t rows = settings.count("rows");
    if (!partColumn(*input->schema())) {
        const auto all = [](const Batch &, Buffer<std::uint8_t> &marks) {
            std::ranges::fill(marks, 1);
        };
        return selectRows(input, all, context.job, rows);
    }
    const auto first = [=](const Sizes &sizes) { return Sizes{std::min(rows, sizes.front())}; };
    return withoutSecondLot(input, orderedLots(*input, {}, dealerOfSample(first), context),
                            context.job);
}

std::shared_ptr<Source> applySample(std::shared_ptr<Source> input, const Settings &settings,
                                    StepContext &context)
{
    const double percent = settings.number("percent");
    if (settings.is("size", "percent") && (percent < 0 || percent > 100))
        throw Error::wrongCall(tr("A sample is from 0 to 100 percent of the rows."));
    const auto choose = [&](const Sizes &sizes) {
        const std::uint64_t all = std::reduce(sizes.begin(), sizes.end());
        const std::uint64_t wanted = settings.is("size", "rows")
                                         ? settings.count("rows")
                                         : std::uint64_t(std::round(double(all) * percent / 100));
        return apportion(std::min(wanted, all), sizes, sizes);
    };
    context.job.beginStage(tr("Sampling"));
    input->settle(context.job);
    const auto strata = settings.optionalColumn("stratify", *input->schema());
    return withoutSecondLot(input, randomLots(*input, strata, dealerOfSample(choose), context),
                            context.job);
}

std::shared_ptr<Source> applyBalance(std::shared_ptr<Source> input, const Settings &settings,
                                     StepContext &context)
{
    // The first stratum holds the rows with no class, and the rarest class comes last.
    const auto choose = [](const Sizes &sizes) {
        Sizes chosen(sizes.size(), sizes.back());
        chosen.front() = 0;
        return chosen;
    };
    context.job.beginStage(tr("Sampling"));
    input->settle(context.job);
    const std::size_t classes = settings.column("column", *input->schema());
    return withoutSecondLot(input, randomLots(*input, classes, dealerOfSample(choose), context),
                            context.job);
}

} // namespace

StepKind firstRowsStep()
{
    return {.name = "first",
            .title = tr("First rows"),
            .group = "Rows",
            .help = tr("After a split, validation and test rows are all kept."),
            .settings = {{"rows", tr("Rows"), Setting::Kind::Count, 1000}},
            .apply = applyFirstRows,
            .describe = [](const Settings &settings) {
                return tr("First %1").arg(counted(settings.count("rows"), tr("row"), tr("rows")));
            }};
}

StepKind sampleStep()
{
    using enum Setting::Kind;
    return {.name = "sample",
            .title = tr("Random sample"),
            .group = "Rows",
            .help =
                tr("An exact number of rows, in their order. After a split, validation and test "
                   "rows are all kept."),
            .settings = {{"size",
                          tr("Size in"),
                          Choice,
                          "rows",
                          {{"rows", tr("Rows")}, {"percent", tr("Percent")}}},
                         {"rows", tr("Rows"), Count, 1000, {}, {}, "size", {"rows"}},
                         {"percent", tr("Percent"), Number, 10, {}, {}, "size", {"percent"}},
                         {"stratify", tr("Stratified by"), Column, "", {}, plainTypes}},
            .apply = applySample,
            .describe = [](const Settings &settings) {
                return tr("Sample of %1")
                    .arg(settings.is("size", "rows")
                             ? counted(settings.count("rows"), tr("row"), tr("rows"))
                             : QString::number(settings.number("percent")) + QChar(u'%'));
            }};
}

StepKind balanceStep()
{
    return {.name = "balance",
            .title = tr("Balance classes"),
            .group = "Rows",
            .help =
                tr("Samples every class down to the size of the rarest, and leaves out rows with "
                   "no class. After a split, validation and test rows are all kept."),
            .settings = {{"column", tr("Class column"), Setting::Kind::Column, {}, {}, plainTypes}},
            .apply = applyBalance,
            .describe = [](const Settings &settings) {
                return tr("Balance the classes of %1").arg(settings.text("column"));
            }};
}

} // namespace riffle
