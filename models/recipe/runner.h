#pragma once

#include "recipe/recipe.h"
#include "steps/join/join.h"
#include "steps/shuffle_report.h"

namespace riffle {

/// What a run did. Rows read + rows added = rows written + rows filtered + rows set aside.
struct RunReport
{
    std::uint64_t rowsRead = 0;  ///< From the recipe's source.
    std::uint64_t rowsAdded = 0; ///< By steps such as a join.
    std::uint64_t rowsWritten = 0;
    std::uint64_t rowsFiltered = 0;
    std::uint64_t rowsSetAside = 0;
    QList<Note> notes{};
    std::optional<ShuffleReport> shuffle{};
    std::vector<JoinReport> joins{};
    /// The table that was read, which can list the rows set aside.
    std::shared_ptr<Source> source{};
    /// The files that steps read beside it.
    std::vector<std::shared_ptr<Source>> otherInputs{};
    /// With what its steps fitted.
    Recipe recipe{};
};

/// Writes the recipe's whole result, or throws and leaves nothing. An input is never replaced.
RunReport runRecipe(const Recipe &recipe, Job &job, Fitting fitting = Fitting::Keep);

/// The same, for a recipe whose source is already open: a pipe can be opened only once, and
/// types that are settled need not be found again.
RunReport runRecipe(const Recipe &recipe, std::shared_ptr<Source> source, Job &job,
                    Fitting fitting = Fitting::Keep);

struct AppliedSteps;

/// Where the rows went, once the result of the steps has been written.
RunReport accountFor(const AppliedSteps &applied, const Written &written);

} // namespace riffle
