#pragma once

#include "recipe/recipe_file.h"

namespace riffle::cli {

/// The recipe that SOURCE names, with the reading options given, or else one with a fresh seed that
/// only reads SOURCE.
inline Recipe recipeOf(const SourceSpec &spec)
{
    if (spec.paths.size() != 1 || !isRecipeFile(spec.paths.front()))
        return {.source = spec, .seed = freshSeed()};
    Recipe recipe = loadRecipe(spec.paths.front());
    recipe.source.options = recipe.source.options.with(spec.options.toJson());
    return recipe;
}

} // namespace riffle::cli
