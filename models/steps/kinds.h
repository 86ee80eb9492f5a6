#pragma once

#include "steps/step.h"

// The kinds of step, for the registry. Each is defined beside its work.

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

StepKind shuffleStep();
StepKind sortStep();
StepKind removeDuplicatesStep();
StepKind joinStep();
StepKind pairStep();

StepKind oneHotStep();
StepKind ordinalStep();
StepKind hashStep();
StepKind bagOfWordsStep();
StepKind scaleStep();

StepKind splitStep();
StepKind testFileStep();
StepKind foldsStep();

} // namespace riffle
