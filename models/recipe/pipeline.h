#pragma once

#include "recipe/recipe.h"

namespace riffle {

/// A recipe's steps, applied to its source.
struct AppliedSteps
{
    Recipe recipe{}; ///< With what the steps fitted.
    /// The source, and then the result of each step.
    std::vector<std::shared_ptr<Source>> tables{};
    /// The source, and then each file that a step opened.
    std::vector<std::shared_ptr<Source>> inputs{};

    const std::shared_ptr<Source> &result() const { return tables.back(); }
};

/// Applies a recipe to its open source. It keeps what the files have revealed about themselves
/// from one attempt to the next.
class Pipeline
{
public:
    Pipeline(Recipe recipe, std::shared_ptr<Source> source, Fitting fitting = Fitting::Keep);

    /// Reads every file first, so that no scan of the result throws GuessRevised.
    AppliedSteps settled(Job &job);
    /// Runs on guesses, which spares that pass. Call it, and scan, inside one withRestart().
    AppliedSteps attempt(Job &job);

private:
    AppliedSteps apply(Job &job, bool settle);

    Recipe m_recipe;
    std::shared_ptr<Source> m_source;
    Fitting m_fitting;
    std::vector<std::pair<QJsonObject, std::shared_ptr<Source>>> m_opened;
    std::vector<std::shared_ptr<std::atomic<int>>> m_guesses; ///< One for each step.
};

} // namespace riffle
