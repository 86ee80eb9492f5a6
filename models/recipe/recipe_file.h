#pragma once

#include "recipe/recipe.h"
#include "storage/output_file.h"

namespace riffle {

/// Whether the path is a recipe's file, as opposed to a table. It is told by the content.
bool isRecipeFile(const QString &path);

/// The recipe, with its paths made absolute. "-" is standard input.
Recipe loadRecipe(const QString &path);

/// Writes it whole or not at all, with paths relative to the file.
void saveRecipe(const Recipe &recipe, const QString &path, bool overwrite);

/// The same in two stages, so that a path which will not do is refused before a long run.
class RecipeFile
{
public:
    RecipeFile(const QString &path, const Recipe &recipe, bool overwrite);
    void commit(const Recipe &fitted);

private:
    QString m_folder;
    std::optional<OutputFile> m_file;
};

} // namespace riffle
