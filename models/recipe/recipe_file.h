#pragma once

#include "recipe/recipe.h"

namespace riffle {

/// Whether the path is a recipe's file, as opposed to a table. It is told by the content.
bool isRecipeFile(const QString &path);

/// The recipe, with its paths made absolute.
Recipe loadRecipe(const QString &path);

/// Writes it whole or not at all, with paths relative to the file.
void saveRecipe(const Recipe &recipe, const QString &path, bool overwrite);

} // namespace riffle
