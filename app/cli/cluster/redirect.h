#pragma once

#include "recipe/variation.h"

#include <QFileInfo>

namespace riffle::cli {

/// The recipe with its result sent to `path`, in the format of that ending, unless it is empty.
inline Recipe redirected(Recipe recipe, const QString &path)
{
    if (!path.isEmpty())
        recipe.output = overridden(recipe.output, {.path = QFileInfo(path).absoluteFilePath()});
    return recipe;
}

} // namespace riffle::cli
