#pragma once

#include "recipe/recipe.h"

namespace riffle {

/// Makes the output's path a folder of numbered parts with a manifest: all of it, or nothing.
/// Replacing an earlier such export removes its parts, and nothing else in the folder.
Written writeShards(const std::shared_ptr<Source> &table, const Recipe &recipe, Job &job);

} // namespace riffle
