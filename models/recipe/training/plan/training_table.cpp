#include "core/wording.h"
#include "recipe/training/plan/draft.h"
#include "steps/columns/number_lists.h"
#include "steps/derive/stored_copy.h"
#include "steps/rows/part_rows.h"
#include "storage/disk_space.h"

#include <QJsonArray>

namespace riffle {

namespace {

/// The test file comes first, so that the user's steps apply to its rows too.
AppliedSteps applyOwnSteps(Recipe recipe, std::shared_ptr<Source> source,
                           const std::optional<SourceSpec> &testFile, Job &job)
{
    recipe.output = {};
    if (testFile && !hasStep(recipe, u"split") && !hasStep(recipe, u"test-file"))
        recipe.steps.prepend({"test-file", {{"file", fileSetting(*testFile)}}});
    job.beginStage(tr("Reading"));
    Pipeline pipeline(recipe, std::move(source));
    AppliedSteps applied = recipe.steps.isEmpty() ? pipeline.attempt(job) : pipeline.settled(job);
    job.beginStage(tr("Reading"));
    if (plainImages(applied).empty())
        applied.tables.back() = copyIfItPays(applied.result(), job);
    return applied;
}

/// Whether an export reads images only to write them, so that a copy would gain nothing. Their
/// extremes are known at a glance, and rows that are split and shuffled take two passes.
bool readsImagesOnce(const Recipe &planned)
{
    const auto needsEveryPixel = [](const Step &step) {
        return step.kind == u"scale"
               && (!QStringList{"minmax", "maxabs"}.contains(step.settings["method"].toString())
                   || step.settings["each_element"].toBool());
    };
    return std::ranges::none_of(planned.steps, needsEveryPixel)
           && (!hasStep(planned, u"split")
               || TrainingOutput::fromJson(planned.output.training).shuffled.isEmpty());
}

/// The user's steps with the plan's split before the first that is fitted. Nothing if the plan adds
/// no split, or may add it after them.
std::optional<Recipe> withEarlierSplit(const AppliedSteps &own, const Recipe &planned)
{
    Recipe recipe = own.recipe;
    const QList<Step> added = planned.steps.mid(recipe.steps.size());
    const auto split = std::ranges::find(added, QStringLiteral("split"), &Step::kind);
    qsizetype place = -1;
    for (qsizetype i = 0; i < recipe.steps.size(); ++i) {
        const Step &step = recipe.steps[i];
        if (step.enabled && step.kind == u"test-file")
            place = -1; // No split can precede it.
        else if (step.enabled && !step.fitted.isEmpty() && place < 0)
            place = i;
    }
    if (split == added.end() || place < 0)
        return std::nullopt;

    Step moved = *split;
    if (!own.tables[std::size_t(place)]->schema()->find(
            moved.settings.value("column").toString())) {
        moved.settings.remove("method");
        moved.settings.remove("column");
    }
    for (qsizetype i = place; i < recipe.steps.size(); ++i) {
        Step &step = recipe.steps[i];
        step.fitted = {};
        // Rows that differ only in their part are still duplicates.
        if (step.kind == u"remove-duplicates" && step.settings.value("columns").toArray().isEmpty())
            step.settings["columns"] =
                QJsonArray::fromStringList(own.tables[std::size_t(i)]->schema()->names());
    }
    recipe.steps.insert(place, moved);
    return recipe;
}

/// Lists of numbers become tensors, but for a label's and those that are a few categories.
QList<Step> stepsForLists(const TrainingSurvey &survey, Job &job)
{
    constexpr std::size_t fewLists = 100;
    const QStringList labels = evidentLabels(survey.schema());
    QList<Step> steps;
    for (std::size_t column = 0; column < survey.schema().size(); ++column) {
        const Field &field = survey.schema()[column];
        if (field.type != Type::Text || field.freeText || labels.contains(field.name))
            continue;
        const auto step = tensorStepFor(*survey.table(), column, job);
        if (step
            && (survey.type(column) == Type::Text
                || !survey.values(column, Part::Train, fewLists, job)))
            steps << *step;
    }
    return steps;
}

void estimateSize(PlanDraft &draft, const TrainingPreset &preset)
{
    constexpr std::uint64_t bytesPerTextNumber = 16;
    TrainingPlan &plan = draft.plan;
    const bool text = !preset.format.isEmpty();
    const std::uint64_t read = draft.survey.table()->estimatedBytes();
    const std::uint64_t binary =
        (draft.sparse ? 2 * read : plan.rows * plan.features * sizeof(float))
        + plan.rows * (plan.labels.size() + 1) * sizeof(double);
    plan.bytes =
        text && !draft.sparse ? plan.rows * (plan.features + 1) * bytesPerTextNumber : binary;
    const std::uint64_t copies = (text ? 2 : 1) * (std::uint64_t(text) + draft.options.shuffle);
    plan.diskBytes = plan.bytes + (binary * copies > resources().memory / 2 ? binary * copies : 0);
    plan.summary << tr("Write %1 of about %2 (%3, about %4).")
                        .arg(counted(plan.rows, tr("row"), tr("rows")),
                             counted(plan.features, tr("feature"), tr("features")), preset.title,
                             byteSize(plan.bytes));
    if (plan.diskBytes > plan.bytes)
        plan.summary
            << tr("With temporary files, that needs %1 of disk.").arg(byteSize(plan.diskBytes));
}

} // namespace

struct TrainingTable::Private
{
    AppliedSteps applied;
    TrainingSurvey survey;
    std::mutex mutex;
    /// The last table that was made with an earlier split, and the steps that asked for it.
    std::shared_ptr<const Private> resplit;
    QList<Step> resplitSteps;

    Private(AppliedSteps steps, Job &job)
        : applied(std::move(steps))
        , survey(applied.result(), applied, job)
    {
    }

    TrainingPlan plan(const TrainingOptions &options, Job &job) const;

    std::shared_ptr<const Private> tableOf(const Recipe &recipe, Job &job)
    {
        if (const std::scoped_lock lock(mutex); resplitSteps == recipe.steps)
            return resplit;
        const auto table = std::make_shared<const Private>(
            applyOwnSteps(recipe, applied.inputs.front(), std::nullopt, job), job);
        const std::scoped_lock lock(mutex);
        resplitSteps = recipe.steps;
        return resplit = table;
    }
};

TrainingTable::TrainingTable(Recipe recipe, std::shared_ptr<Source> source,
                             const std::optional<SourceSpec> &testFile, Job &job)
    : d(std::make_unique<Private>(
        applyOwnSteps(std::move(recipe), std::move(source), testFile, job), job))
{
    const QList<Step> steps = stepsForLists(d->survey, job);
    if (steps.isEmpty())
        return;
    Recipe withTensors = d->applied.recipe;
    withTensors.steps << steps;
    auto input = d->applied.inputs.front();
    d.reset(); // Its copy of the rows makes way for the new one.
    d = std::make_unique<Private>(applyOwnSteps(withTensors, std::move(input), std::nullopt, job),
                                  job);
}

TrainingTable::~TrainingTable() = default;

std::shared_ptr<const Schema> TrainingTable::schema() const
{
    return withoutParts(d->survey.table())->schema();
}

std::shared_ptr<Source> TrainingTable::rows() const
{
    return d->survey.table();
}

TrainingPlan TrainingTable::plan(const TrainingOptions &options, Job &job) const
{
    TrainingPlan plan = d->plan(options, job);
    const auto recipe = withEarlierSplit(d->applied, plan.recipe);
    if (!recipe || !plan.stops.isEmpty())
        return plan;
    // Fitted on fewer rows, the steps may give other columns, so the export is planned anew.
    TrainingOptions sameLabels = options;
    sameLabels.labels = plan.labels;
    try {
        plan = d->tableOf(*recipe, job)->plan(sameLabels, job);
        plan.summary.prepend(tr("Split the rows before the recipe's first fitted step."));
    } catch (const Error &error) {
        plan.stops << error;
    }
    return plan;
}

TrainingPlan TrainingTable::Private::plan(const TrainingOptions &options, Job &job) const
{
    job.beginStage(tr("Planning"));
    PlanDraft draft{survey, options, job, {.recipe = applied.recipe}};
    draft.output = {
        .preset = options.preset, .keepShape = options.keepShape, .compress = options.compress};
    try {
        const TrainingPreset &preset = trainingPresetNamed(options.preset);
        if (survey.rows() == 0)
            throw Error({}, tr("There are no rows to export."),
                        tr("Check the file and the filters."));
        for (const Step &step : applied.recipe.steps) {
            if (step.enabled && step.kind == u"tensor")
                draft.plan.summary << describeStep(step) + u'.';
        }
        for (const auto stage : {chooseLabels, chooseFeatures, planLabels, planSplit, planFeatures})
            stage(draft);
        if (const auto objection = objectionOf(preset, draft.output, draft.sparse))
            draft.plan.stops << *objection;
        estimateSize(draft, preset);
    } catch (const Error &error) {
        draft.plan.stops << error;
    }
    draft.plan.recipe.output.training = draft.output.toJson();
    return draft.plan;
}

TrainingReport TrainingTable::write(const TrainingPlan &plan, const QString &path, bool overwrite,
                                    Job &job) const
{
    if (!plan.stops.isEmpty())
        throw Error(plan.stops.front());
    requireFreeSpace(path, plan.bytes);
    const QList<Step> &own = d->applied.recipe.steps;
    AppliedSteps applied = plan.recipe.steps.mid(0, own.size()) == own
                               ? d->applied
                               : Pipeline(plan.recipe, d->applied.inputs.front()).settled(job);
    if (!plainImages(applied).empty() && !readsImagesOnce(plan.recipe))
        applied.tables.back() = copyIfItPays(applied.result(), job);
    const qsizetype done = applied.recipe.steps.size();
    const QList<Step> steps = applied.recipe.steps + plan.recipe.steps.mid(done);
    applied.recipe = plan.recipe;
    applied.recipe.steps = steps;
    applied.recipe.output.path = path;
    applied.recipe.output.options.overwrite = overwrite;
    // Another file need not have the lists that were read only to be left out.
    for (qsizetype step = done; step-- > 0 && steps[step].kind == u"tensor";) {
        const QString column = steps[step].settings["column"].toString();
        if (std::ranges::count(plan.leftOut, column, &TrainingPlan::LeftOut::column) > 0)
            applied.recipe.steps[step].enabled = false;
    }
    for (qsizetype step = done; step < plan.recipe.steps.size(); ++step) {
        applied.tables.push_back(
            applyStep(applied.recipe.steps[step], applied.result(),
                      {.job = job, .seed = {plan.recipe.seed, std::uint64_t(step)}}));
    }
    return writeTraining(applied, job);
}

} // namespace riffle
