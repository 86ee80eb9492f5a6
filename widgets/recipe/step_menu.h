#pragma once

#include "steps/step.h"

class QMenu;

namespace riffle {

using StepHandler = std::function<void(const Step &)>;

/// Adds a submenu for each group of steps in the registry.
void addAllSteps(QMenu &menu, const StepHandler &chosen);

/// Adds the steps that can work on that column, each with the column filled in.
void addStepsForColumn(QMenu &menu, const Field &column, const StepHandler &chosen);

/// Whether the step leaves nothing that a form should ask for.
bool isReadyToAdd(const Step &step);

} // namespace riffle
