#include "core/wording.h"
#include "recipe/training/plan/draft.h"

namespace riffle {

namespace {

void planNewSplit(PlanDraft &draft, std::array<double, 3> shares)
{
    const double sum = shares[0] + shares[1] + shares[2];
    QJsonObject settings{{"train", shares[0]}, {"validation", shares[1]}, {"test", shares[2]}};
    QStringList described{tr("%1% for training").arg(100 * shares[0] / sum, 0, 'g', 3)};
    for (const Part part : {Part::Validation, Part::Test}) {
        if (const double share = shares[std::size_t(part)]; share > 0) {
            draft.output.parts << part;
            described << (part == Part::Test ? tr("%1% for testing") : tr("%1% for validation"))
                             .arg(100 * share / sum, 0, 'g', 3);
        }
    }
    if (described.size() == 1)
        return;
    const auto &labels = draft.output.labels;
    const bool stratified = labels.size() == 1 && !labels.front().classes.isEmpty();
    if (stratified) {
        settings["method"] = "stratified";
        settings["column"] = labels.front().column;
    }
    draft.plan.recipe.steps.append({"split", settings});
    draft.plan.summary << (stratified ? tr("Split within each class: %1.")
                                      : tr("Split at random: %1."))
                              .arg(described.join(u", "));
}

void planGivenParts(PlanDraft &draft, std::size_t column)
{
    QStringList described;
    for (const Part part : {Part::Train, Part::Validation, Part::Test}) {
        const auto counts = draft.survey.values(column, part, partNames.size(), draft.job);
        if (counts->commonest.empty()) {
            if (part == Part::Train)
                draft.plan.stops << Error({}, tr("There are no training rows."),
                                          tr("Change the split."));
            continue;
        }
        if (part != Part::Train)
            draft.output.parts << part;
        described << tr("%1 in %2").arg(grouped(counts->commonest.front().count), partName(part));
    }
    draft.plan.summary << tr("Keep the given parts: %1.").arg(described.join(u", "));
}

} // namespace

void planSplit(PlanDraft &draft)
{
    std::array<double, 3> shares = draft.options.shares;
    if (std::ranges::min(shares) < 0 || shares[0] <= 0)
        throw Error::wrongCall(tr("The training share must be above 0, and no share below it."));
    const auto given = partColumn(draft.survey.schema());
    if (given) {
        planGivenParts(draft, *given);
        shares[2] = 0;
    }
    const bool ownSplit = hasStep(draft.plan.recipe, u"split");
    if (!ownSplit && !draft.output.parts.contains(Part::Validation))
        planNewSplit(draft, shares);
    std::ranges::sort(draft.output.parts);

    if (!draft.options.shuffle)
        return;
    draft.output.shuffled = draft.output.parts;
    const bool testFile = hasStep(draft.plan.recipe, u"test-file");
    if (testFile)
        draft.output.shuffled.removeAll(Part::Test);
    draft.plan.summary << (testFile ? tr("Shuffle all but the test file's rows, with seed %1.")
                                    : tr("Shuffle with seed %1."))
                              .arg(draft.plan.recipe.seed);
}

} // namespace riffle
