#pragma once

#include "recipe/recipe.h"

namespace riffle {

/// What a step does to the rows of one piece of a table.
enum class RowEffect : std::uint8_t { Keeps, Thins, Exchanges };

/// Nothing for a kind that a cluster cannot run.
std::optional<RowEffect> rowEffectOf(const QString &kind);

/// Each of these is a wrong call that names what a cluster cannot do. None of them reads a row.
void requireClusterSource(const SourceSpec &source);
void requireClusterSteps(const QList<Step> &steps);
/// Both of the above, and an output that can be a folder of parts.
void requireClusterRecipe(const Recipe &recipe);

} // namespace riffle
