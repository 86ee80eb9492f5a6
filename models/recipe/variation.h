#pragma once

#include "recipe/recipe.h"

// Ways to run a saved recipe differently.

namespace riffle {

/// The steps, without what those from `first` on have learnt.
QList<Step> unfitted(QList<Step> steps, qsizetype first = 0);

/// The saved output, with whatever `given` sets in its place.
Output overridden(Output saved, const Output &given);

} // namespace riffle
