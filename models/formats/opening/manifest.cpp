#include "formats/opening/manifest.h"

#include "core/error.h"
#include "core/parallel.h"
#include "core/wording.h"
#include "storage/checksums.h"
#include "storage/whole_file.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace riffle {

ManifestEntry withChecksum(const QDir &folder, ManifestEntry entry, Job &job)
{
    if (!entry.sha256.isEmpty())
        return entry;
    const QString path = folder.filePath(entry.file);
    entry.sha256 = checksumsOf(path, false, job).sha256();
    entry.bytes = std::uint64_t(QFileInfo(path).size());
    return entry;
}

void writeManifest(const QDir &folder, const QList<ManifestEntry> &entries, std::uint64_t rows,
                   Job &job)
{
    job.beginStage(tr("Taking checksums"));
    QJsonArray parts;
    Workers(job, MiB).run([&](std::uint64_t index, std::size_t) -> std::optional<Commit> {
        if (index >= std::uint64_t(entries.size()))
            return std::nullopt;
        return [&parts, part = withChecksum(folder, entries[qsizetype(index)], job)] {
            parts << QJsonObject{{"file", part.file},
                                 {"rows", qint64(part.rows)},
                                 {"bytes", qint64(part.bytes)},
                                 {"sha256", part.sha256}};
        };
    });
    writeWhole(folder.filePath(manifestName),
               QJsonDocument(QJsonObject{{"version", 1}, {"rows", qint64(rows)}, {"parts", parts}})
                   .toJson());
}

QList<ManifestEntry> readManifest(const QDir &folder)
{
    QFile file(folder.filePath(manifestName));
    if (!file.open(QIODevice::ReadOnly))
        return {};
    QList<ManifestEntry> entries;
    for (const QJsonValue part : QJsonDocument::fromJson(file.readAll())["parts"].toArray()) {
        const QString name = QDir::cleanPath(part["file"].toString());
        if (!name.isEmpty() && QDir::isRelativePath(name) && !name.startsWith(u'.'))
            entries.append({name, std::uint64_t(part["rows"].toInteger()),
                            std::uint64_t(part["bytes"].toInteger())});
    }
    return entries;
}

QStringList listedFiles(const QDir &folder)
{
    QStringList files;
    for (const ManifestEntry &entry : readManifest(folder))
        files << entry.file;
    return files.isEmpty() ? files : files << manifestName;
}

void requireListedParts(const QDir &folder)
{
    for (const ManifestEntry &entry : readManifest(folder)) {
        const QFileInfo part(folder, entry.file);
        if (part.exists() && std::uint64_t(part.size()) == entry.bytes)
            continue;
        throw Error({.file = part.filePath()},
                    part.exists()
                        ? tr("This part is not of the size that %1 gives.").arg(manifestName)
                        : tr("This part is listed in %1, but is not there.").arg(manifestName),
                    tr("Copy it again, or delete the manifest to read the folder as it is."));
    }
}

} // namespace riffle
