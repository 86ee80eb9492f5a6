#pragma once

#include "steps/step.h"

// The kinds of step that work on cells and rows as they pass, for the registry.

namespace riffle {

StepKind keepColumnsStep();
StepKind dropColumnsStep();
StepKind renameStep();
StepKind retypeStep();
StepKind computeStep();
StepKind datePartsStep();

StepKind replaceStep();
StepKind trimStep();
StepKind markMissingStep();
StepKind fillStep();

StepKind filterStep();
StepKind dropMissingStep();
StepKind firstRowsStep();
StepKind sampleStep();
StepKind balanceStep();

StepKind oneHotStep();
StepKind ordinalStep();
StepKind hashStep();
StepKind bagOfWordsStep();
StepKind scaleStep();

StepKind splitStep();
StepKind testFileStep();
StepKind foldsStep();

} // namespace riffle
