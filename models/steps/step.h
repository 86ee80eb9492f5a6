#pragma once

#include "core/source.h"

#include <QJsonObject>

namespace riffle {

/// One step of a recipe, as data.
struct Step
{
    QString kind;           ///< Its name in the registry: "shuffle".
    QJsonObject settings{}; ///< What only that kind understands.

    bool operator==(const Step &) const = default;
};

/// What a step's random choices depend on.
struct Seed
{
    std::uint64_t value = 0;
    std::uint64_t step = 0; ///< The step's place in its recipe.
    std::uint64_t epoch = 0;
};

/// One entry of the registry.
struct StepKind
{
    QString name;
    /// Makes the step's result, as a source that does its work when it is scanned.
    std::shared_ptr<Source> (*apply)(std::shared_ptr<Source> input, const QJsonObject &settings,
                                     Seed seed);
};

/// A name that is not in the registry is a wrong call.
const StepKind &stepKind(const QString &name);

} // namespace riffle
