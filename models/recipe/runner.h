#pragma once

#include "recipe/recipe.h"
#include "steps/shuffle_report.h"

namespace riffle {

/// What a run did. Rows read = rows written + rows set aside.
struct RunReport
{
    std::uint64_t rowsRead = 0;
    std::uint64_t rowsWritten = 0;
    std::uint64_t rowsSetAside = 0;
    QList<Note> notes{};
    std::optional<ShuffleReport> shuffle{};
    /// The table that was read, which can list the rows set aside.
    std::shared_ptr<Source> source{};
};

/// Writes the recipe's whole result, or throws and leaves nothing. An input is never replaced.
RunReport runRecipe(const Recipe &recipe, Job &job);

/// The same, for a recipe whose source is already open: a pipe can be opened only once, and
/// types that are settled need not be found again.
RunReport runRecipe(const Recipe &recipe, std::shared_ptr<Source> source, Job &job);

} // namespace riffle
