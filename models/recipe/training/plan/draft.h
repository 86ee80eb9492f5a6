#pragma once

#include "recipe/training/plan/survey.h"
#include "recipe/training/training_output.h"

namespace riffle {

/// A plan while it is being made, with what it is made from.
struct PlanDraft
{
    const TrainingSurvey &survey;
    const TrainingOptions &options;
    Job &job;
    TrainingPlan plan{};
    TrainingOutput output{};
    std::vector<std::size_t> labels{};
    std::optional<std::size_t> weight{};
    std::vector<std::size_t> features{};
    bool sparse = false;
    std::vector<std::size_t> pixels{}; ///< Rising; the columns of a flattened image.

    const QString &name(std::size_t column) const { return survey.schema()[column].name; }
    QStringList names(const std::vector<std::size_t> &columns) const;
    bool isPixel(std::size_t column) const { return std::ranges::binary_search(pixels, column); }
    /// Adds a step on some columns and its sentence, whose %1 lists them. Not so for no columns.
    void addStep(const QString &kind, const QStringList &columns, QJsonObject settings,
                 const QString &sentence);
    void stop(std::size_t column, const QString &cause, const QString &remedy,
              const QList<Fix> &fixes = {});
    /// Stops if the user has yet to settle the column's type, or if it holds numbers that would be
    /// infinite in float32.
    void checkColumn(std::size_t column);
};

/// Whether the recipe has such a step, switched on.
bool hasStep(const Recipe &recipe, QStringView kind);
/// Whether a step of the recipe made the column to number folds.
bool isFoldColumn(const PlanDraft &draft, std::size_t column);

// The stages of planning, in their order.
void chooseLabels(PlanDraft &draft);
void chooseFeatures(PlanDraft &draft);
void planLabels(PlanDraft &draft);
void planSplit(PlanDraft &draft);
void planFeatures(PlanDraft &draft);

} // namespace riffle
