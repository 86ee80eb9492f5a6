#pragma once

#include "formats/opening/manifest.h"
#include "recipe/recipe.h"
#include "storage/staging.h"

namespace riffle {

/// Makes the output's path a folder of numbered parts with a manifest: all of it, or nothing.
/// Replacing an earlier such export removes its parts, and nothing else in the folder.
Written writeShards(const std::shared_ptr<Source> &table, const Recipe &recipe, Job &job);

// Its stages follow, for parts that are written by several processes.

/// Refuses an output that is no folder, and one that holds files unless they may be replaced.
void requireRoomForShards(const Output &output);
/// "part-00042.csv.gz".
QString shardName(const Output &output, std::size_t index);
/// Whether the format tells categories from other text, so that its parts must agree on them.
bool shardsShareLabels(const Output &output);

struct Shards
{
    QList<ManifestEntry> entries{};
    QList<Note> notes{};

    /// Unless it has been made already.
    void addNote(const Note &note);
};

/// Writes the table's parts into `folder`.
Shards writeShardFiles(const std::shared_ptr<Source> &table, const Output &output,
                       const QDir &folder, Job &job);
/// Lists the staged parts in a manifest, and moves them and the `others` to the recipe's output.
Written commitShards(Staging &staging, const Shards &shards, const QStringList &others,
                     const Recipe &recipe, Job &job);

} // namespace riffle
