#pragma once

#include "recipe/batches/mini_batches.h"
#include "recipe/pipeline.h"
#include "recipe/training/training_output.h"

namespace riffle {

/// What turns a recipe's result into numbers. A table of numbers alone needs no reading for it.
struct BatchRecipe
{
    QList<Step> steps{};
    TrainingOutput output{};
    QList<Note> notes{};
};

BatchRecipe batchRecipeFor(const AppliedSteps &applied, const QStringList &labels, Job &job);

} // namespace riffle
