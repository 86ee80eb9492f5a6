#include "recipe/training/training.h"
#include "recipe/training/training_output.h"

#include <QJsonArray>

namespace riffle {

Recipe adaptedToUnlabelled(Recipe recipe, const Schema &source)
{
    TrainingOutput output = TrainingOutput::fromJson(recipe.output.training);
    QStringList absent;
    for (const TrainingLabel &label : output.labels) {
        if (source.find(label.column))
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

    const QStringList forTraining{"split", "test-file", "balance", "sample", "shuffle"};
    for (Step &step : recipe.steps) {
        QStringList columns = step.settings.value("columns").toVariant().toStringList();
        const bool namesThem =
            columns.removeIf([&](const QString &name) { return absent.contains(name); }) > 0;
        if (forTraining.contains(step.kind) || (namesThem && columns.isEmpty()))
            step.enabled = false;
        else if (namesThem)
            step.settings["columns"] = QJsonArray::fromStringList(columns);
    }
    output.labels.clear();
    output.shuffled.clear();
    output.parts = {Part::Test};
    recipe.output.training = output.toJson();
    return recipe;
}

} // namespace riffle
