#pragma once

#include "core/job.h"

#include <QDir>

namespace riffle {

/// Lists the parts in a folder. Other tools pass over names that start with an underscore.
inline const QString manifestName = QStringLiteral("_manifest.json");
/// Beside the parts that a cluster wrote: the recipe, with what it fitted.
inline const QString fittedRecipeName = QStringLiteral("_recipe.json");

struct ManifestEntry
{
    QString file; ///< Relative to the folder.
    std::uint64_t rows = 0;
    std::uint64_t bytes = 0;
    QString sha256{};
};

/// Reads the file for its size and SHA-256, unless the entry has them.
ManifestEntry withChecksum(const QDir &folder, ManifestEntry entry, Job &job);
/// Takes the checksums that the entries lack.
void writeManifest(const QDir &folder, const QList<ManifestEntry> &entries, std::uint64_t rows,
                   Job &job);
/// Empty when the folder has none. Entries that lead out of the folder are left out.
QList<ManifestEntry> readManifest(const QDir &folder);
/// The names of the manifest and of its parts, or none.
QStringList listedFiles(const QDir &folder);
/// An error when a part that the folder's manifest lists is absent or has another size.
void requireListedParts(const QDir &folder);

} // namespace riffle
