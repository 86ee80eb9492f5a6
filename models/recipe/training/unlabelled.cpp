#include "recipe/training/training.h"
#include "recipe/training/training_output.h"
#include "steps/fit/value_counts.h"

#include <QJsonArray>

namespace riffle {

namespace {

bool hasValues(Source &source, const QString &name, Job &job)
{
    return withRestart([&] {
        const auto column = source.schema()->find(name);
        return column && !countFewValues(source, *column, 0, job);
    });
}

Recipe asOneTestPart(Recipe recipe, TrainingOutput output)
{
    const QStringList forTraining{"split", "test-file", "balance", "sample", "shuffle"};
    for (Step &step : recipe.steps)
        step.enabled &= !forTraining.contains(step.kind);
    output.shuffled.clear();
    output.parts = {Part::Test};
    recipe.output.training = output.toJson();
    return recipe;
}

} // namespace

Recipe withoutTestFile(Recipe recipe)
{
    const auto addsTestRows = [](const Step &step) {
        return step.enabled && step.kind == u"test-file";
    };
    if (std::ranges::none_of(recipe.steps, addsTestRows))
        return recipe;
    if (!recipe.output.training.isEmpty())
        return asOneTestPart(recipe, TrainingOutput::fromJson(recipe.output.training));
    for (Step &step : recipe.steps)
        step.enabled &= !addsTestRows(step);
    return recipe;
}

Recipe adaptedToUnlabelled(Recipe recipe, Source &source, Job &job)
{
    TrainingOutput output = TrainingOutput::fromJson(recipe.output.training);
    QStringList absent;
    for (const TrainingLabel &label : output.labels) {
        if (hasValues(source, label.column, job))
            return recipe;
        absent << label.column;
    }
    const auto mayAddLabels = [&](const Step &step) {
        return step.enabled
               && (step.kind == u"join" || step.kind == u"pair" || step.kind == u"folds"
                   || absent.contains(step.settings["name"].toString()));
    };
    if (absent.isEmpty() || std::ranges::any_of(recipe.steps, mayAddLabels))
        return recipe;
    absent << std::exchange(output.weight, {});

    for (Step &step : recipe.steps) {
        QStringList columns = step.settings.value("columns").toVariant().toStringList();
        const bool namesThem =
            columns.removeIf([&](const QString &name) { return absent.contains(name); }) > 0;
        if (namesThem && columns.isEmpty())
            step.enabled = false;
        else if (namesThem)
            step.settings["columns"] = QJsonArray::fromStringList(columns);
    }
    output.labels.clear();
    return asOneTestPart(recipe, output);
}

} // namespace riffle
