#pragma once

#include "formats/format.h"
#include "formats/open_source.h"
#include "recipe/shards/shard_size.h"
#include "steps/step.h"

#include <QList>

namespace riffle {

/// Where a recipe's result goes.
struct Output
{
    QString path{};   ///< "-" is standard output.
    QString format{}; ///< A name in the registry; when empty, the path's ending decides.
    WriteOptions options{};
    /// When not empty, the result is laid out for training as this says, and not as one table.
    QJsonObject training{};
    /// When set, the path is a folder of numbered parts.
    ShardSize shards{};
};

/// Everything that decides the bytes of a result.
struct Recipe
{
    SourceSpec source{};
    QList<Step> steps{};
    std::uint64_t seed = 0;
    Output output{};

    /// With a folder, paths are written relative to it. Leave to overwrite is given for one run,
    /// and is not part of this form.
    QJsonObject toJson(const QString &folder = {}) const;
    /// With a folder, relative paths start there. Refuses what is no recipe, and one from a later
    /// version of Riffle.
    static Recipe fromJson(const QJsonObject &json, const QString &folder = {});

    /// The source's files, and those that its steps read.
    QStringList inputFiles() const;
};

/// The value of a Setting::Kind::File, and back.
QJsonObject fileSetting(const SourceSpec &spec);
SourceSpec specOfSetting(const QJsonObject &file);

/// The recipe that shuffles a table and keeps its layout.
Recipe shuffleRecipe(SourceSpec source, std::uint64_t seed, Output output);

/// A seed for a user who gave none, short enough to note down.
std::uint64_t freshSeed();
/// Many readers of JSON round numbers past 2^53, so those are written as text.
QJsonValue seedToJson(std::uint64_t seed);

} // namespace riffle
