#pragma once

#include "recipe/training/training.h"
#include "recipe/training/training_output.h"
#include "steps/rows/part_rows.h"

#include <QDir>

namespace riffle {

/// What to write, and where.
struct PartRequest
{
    std::shared_ptr<Source> table;
    TrainingOutput output;
    Seed seed; ///< Of the shuffle.
    QDir folder;
    QString fileName{}; ///< For a preset that writes one file.
};

struct WrittenParts
{
    std::array<std::uint64_t, 3> rows{};
    /// For each part's name, its files by what they hold: "X", "y" and "w", or "table".
    QJsonObject files{};
    QList<Note> notes{};
    /// For each part's name, the folders that each hold such files, if it is cut.
    QJsonObject shards{};
};

/// As the preset says.
WrittenParts writeParts(const PartRequest &request, Job &job);
/// Each part in folders such as "train-00000", and a manifest of them all.
WrittenParts writeShardedParts(const PartRequest &request, ShardSize size, Job &job);

WrittenParts writeNumpyParts(const PartRequest &request, Job &job);
WrittenParts writeHdf5Parts(const PartRequest &request, Job &job);
/// A file for each part, in the preset's format: the features, any weight, and last the labels.
WrittenParts writeTableParts(const PartRequest &request, Job &job);
/// The same tables, in one database.
WrittenParts writeSqliteParts(const PartRequest &request, Job &job);

/// One or two tables that hold all rows between them, shuffled as the request says.
std::vector<std::shared_ptr<Source>> inExportOrder(const std::shared_ptr<Source> &table,
                                                   const PartRequest &request, Job &job);

} // namespace riffle
