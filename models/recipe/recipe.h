#pragma once

#include "formats/format.h"
#include "formats/open_source.h"
#include "steps/step.h"

#include <QList>

namespace riffle {

/// Where a recipe's result goes.
struct Output
{
    QString path{};   ///< "-" is standard output.
    QString format{}; ///< A name in the registry; when empty, the path's ending decides.
    WriteOptions options{};
};

/// Everything that decides the bytes of a result.
struct Recipe
{
    SourceSpec source{};
    QList<Step> steps{};
    std::uint64_t seed = 0;
    Output output{};

    /// Leave to overwrite is given for one run, and is not part of this form.
    QJsonObject toJson() const;
    /// Refuses what is no recipe, and one from a later version of Riffle.
    static Recipe fromJson(const QJsonObject &json);
};

/// The recipe that shuffles a table and keeps its layout.
Recipe shuffleRecipe(SourceSpec source, std::uint64_t seed, Output output);

/// A seed for a user who gave none, short enough to note down.
std::uint64_t freshSeed();

} // namespace riffle
