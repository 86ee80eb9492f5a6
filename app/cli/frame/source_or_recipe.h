#pragma once

#include "recipe/recipe_file.h"

namespace riffle::cli {

/// The recipe that SOURCE names, or else one with a fresh seed that only reads SOURCE.
inline Recipe recipeOf(const SourceSpec &spec)
{
    const bool isRecipe = spec.paths.size() == 1 && isRecipeFile(spec.paths.front());
    return isRecipe ? loadRecipe(spec.paths.front()) : Recipe{.source = spec, .seed = freshSeed()};
}

} // namespace riffle::cli
