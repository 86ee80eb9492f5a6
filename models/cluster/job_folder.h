#pragma once

#include "recipe/recipe.h"

namespace riffle {

/// Writes the recipe, the Spark driver and a script that submits them: all three or none. A recipe
/// that a cluster cannot run is refused.
void exportForCluster(const Recipe &recipe, const QString &folder, bool overwrite);

/// The line that runs what was exported to that folder, for a POSIX shell.
QString submitLine(const QString &folder);

} // namespace riffle
