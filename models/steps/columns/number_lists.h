#pragma once

#include "steps/step.h"

namespace riffle {

/// The step that makes a tensor of a text column, if its cells all are lists of numbers of one
/// shape, such as [0.1, 0.5]. Any other column shows itself in its first rows.
std::optional<Step> tensorStepFor(Source &table, std::size_t column, Job &job);

StepKind tensorStep();

} // namespace riffle
