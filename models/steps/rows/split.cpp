#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/kinds.h"
#include "steps/parts.h"
#include "steps/rows/lots.h"

#include <cmath>
#include <numeric>

namespace riffle {

namespace {

std::array<double, 3> sharesOf(const Settings &settings)
{
    std::array shares{settings.number("train"), settings.number("validation"),
                      settings.number("test")};
    const double sum = shares[0] + shares[1] + shares[2];
    if (std::ranges::min(shares) < 0 || shares[0] == 0 || !std::isfinite(sum)) {
        throw Error::wrongCall(tr("A split needs a training share above 0, and no share below it."),
                               tr("Give shares such as 80, 0 and 20."));
    }
    for (double &share : shares)
        share /= sum;
    return shares;
}

/// The parts get their exact shares, rounded, but every stratum keeps a row to train on.
Dealer dealerOfParts(std::array<double, 3> shares)
{
    return [=](const std::vector<std::uint64_t> &sizes) {
        const auto all = double(std::reduce(sizes.begin(), sizes.end()));
        std::vector<std::vector<std::uint64_t>> lots;
        std::vector<std::uint64_t> spare;
        for (const std::uint64_t size : sizes) {
            lots.push_back({size, 0, 0});
            spare.push_back(size - (size > 0));
        }
        for (const std::size_t part : {2, 1}) {
            const auto wanted = std::uint64_t(std::max(std::round(all * shares[part]), 1.0));
            const auto taken = apportion(shares[part] > 0 ? wanted : 0, sizes, spare);
            for (std::size_t i = 0; i < sizes.size(); ++i) {
                lots[i][part] = taken[i];
                lots[i][0] -= taken[i];
                spare[i] -= taken[i];
            }
        }
        return lots;
    };
}

/// Each stratum's odd rows go to the folds that come next, so that the folds are even overall too.
Dealer dealerOfFolds(std::size_t folds)
{
    return [=](const std::vector<std::uint64_t> &sizes) {
        std::vector<std::vector<std::uint64_t>> lots;
        std::size_t next = 0;
        for (const std::uint64_t size : sizes) {
            lots.emplace_back(folds, size / folds);
            for (std::uint64_t odd = size % folds; odd > 0; --odd)
                ++lots.back()[next++ % folds];
        }
        return lots;
    };
}

MarkRows lotsByMethod(Source &input, const Settings &settings, const Dealer &deal,
                      StepContext &context)
{
    context.job.beginStage(tr("Splitting"));
    input.settle(context.job);
    if (settings.is("method", "random"))
        return randomLots(input, std::nullopt, deal, context);
    if (settings.is("method", "position"))
        return orderedLots(input, std::nullopt, deal, context);

    const auto schema = input.schema();
    const std::size_t column = settings.column("column", *schema);
    if (settings.is("method", "stratified"))
        return randomLots(input, column, deal, context);
    if (settings.is("method", "group"))
        return groupLots(input, column, deal, context);
    if (isTextual((*schema)[column].type)) {
        throw Error::wrongCall(
            tr("Column “%1” is text, and no time to split by.").arg(settings.text("column")),
            tr("Choose a column of dates or numbers, or change its type first."));
    }
    return orderedLots(input, column, deal, context);
}

std::shared_ptr<Source> applySplit(std::shared_ptr<Source> input, const Settings &settings,
                                   StepContext &context)
{
    const MarkRows lots =
        lotsByMethod(*input, settings, dealerOfParts(sharesOf(settings)), context);
    const auto schema = input->schema();
    const auto earlier = partColumn(*schema);
    if (!earlier)
        return withLots(input, partField(*schema), lots);

    const auto keepEarlier = [=](const Batch &batch, Buffer<std::uint8_t> &marks) {
        lots(batch, marks);
        Buffer<Part> parts;
        readParts(batch, earlier, parts);
        for (std::size_t row = 0; row < marks.size(); ++row)
            marks[row] = marks[row] == noLot ? std::uint8_t(parts[row]) : marks[row];
    };
    return withLots(input, (*schema)[*earlier], keepEarlier, earlier);
}

std::shared_ptr<Source> applyFolds(std::shared_ptr<Source> input, const Settings &settings,
                                   StepContext &context)
{
    constexpr std::uint64_t mostFolds = 100;
    const std::uint64_t folds = settings.count("folds");
    if (folds < 2 || folds > mostFolds)
        throw Error::wrongCall(tr("The number of folds must be from 2 to %1.").arg(mostFolds));
    const MarkRows lots = lotsByMethod(*input, settings, dealerOfFolds(folds), context);
    Field field{.name = uniqueNames(input->schema()->names() << QStringLiteral("fold")).last(),
                .type = Type::Category};
    for (std::uint64_t fold = 0; fold < folds; ++fold)
        field.labels.push_back(std::to_string(fold));
    return withLots(input, field, lots);
}

QString describeMethod(const Settings &settings)
{
    if (settings.is("method", "random") || settings.is("method", "position"))
        return settings.choiceLabel("method").toLower();
    const QString pattern = settings.is("method", "stratified") ? tr("stratified by %1")
                            : settings.is("method", "group")    ? tr("grouped by %1")
                                                                : tr("in the order of %1");
    return pattern.arg(settings.text("column"));
}

QList<Setting> withMethod(const QList<Setting> &others)
{
    return QList<Setting>{{"method",
                           tr("Method"),
                           Setting::Kind::Choice,
                           "random",
                           {{"random", tr("At random")},
                            {"stratified", tr("Stratified by a label")},
                            {"group", tr("By group")},
                            {"time", tr("By time")},
                            {"position", tr("By position")}}},
                          {"column",
                           tr("Column"),
                           Setting::Kind::Column,
                           {},
                           {},
                           plainTypes,
                           "method",
                           {"stratified", "group", "time"}}}
           + others;
}

} // namespace

StepKind splitStep()
{
    using enum Setting::Kind;
    return {.name = "split",
            .title = tr("Split"),
            .group = "Training",
            .help = tr("Adds a column that names each row's part. Later steps are fitted on the "
                       "training rows alone."),
            .settings = withMethod({{"train", tr("Training share"), Number, 80},
                                    {"validation", tr("Validation share"), Number, 0},
                                    {"test", tr("Test share"), Number, 20}}),
            .apply = applySplit,
            .describe = [](const Settings &settings) {
                QStringList shares;
                for (const char *part : {"train", "validation", "test"}) {
                    if (settings.number(part) > 0)
                        shares << QString::number(settings.number(part));
                }
                return tr("Split %1, %2").arg(shares.join(u'/'), describeMethod(settings));
            }};
}

StepKind foldsStep()
{
    return {
        .name = "folds",
        .title = tr("Folds for cross-validation"),
        .group = "Training",
        .help = tr("Adds a column that numbers each training row's fold, from 0."),
        .settings = withMethod({{"folds", tr("Folds"), Setting::Kind::Count, 5}}),
        .apply = applyFolds,
        .describe = [](const Settings &settings) {
            return tr("%1 folds, %2").arg(settings.count("folds")).arg(describeMethod(settings));
        }};
}

} // namespace riffle
