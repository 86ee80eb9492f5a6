#pragma once

#include "recipe/recipe.h"
#include "workspace/background.h"

namespace riffle {

/// A copy on disk of a recipe that is not saved. Only a crash leaves it behind.
class RecoveryCopy
{
public:
    RecoveryCopy();
    ~RecoveryCopy() { keep(std::nullopt); }

    /// Writes the copy in the background or, given nothing, removes it.
    void keep(std::optional<Recipe> recipe);

private:
    class Disk;
    std::shared_ptr<Disk> m_disk;
    Background m_writing;
};

/// The copies that a crash left behind. They are removed, so whoever takes them keeps them anew.
QList<Recipe> takeRecoveredRecipes();

} // namespace riffle
