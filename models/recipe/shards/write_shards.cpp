#include "recipe/shards/write_shards.h"

#include "core/wording.h"
#include "formats/opening/manifest.h"
#include "recipe/shards/cut.h"
#include "storage/output_file.h"
#include "storage/staging.h"
#include "storage/stream_output.h"

namespace riffle {

namespace {

void requireRoomForShards(const Output &output)
{
    const QFileInfo target(output.path);
    if (output.path == u"-" || (target.exists() && !target.isDir())) {
        throw Error::wrongCall(tr("Parts go into a folder, which “%1” is not.").arg(output.path),
                               tr("Choose another name."));
    }
    if (target.exists() && !output.options.overwrite
        && !QDir(output.path).isEmpty(QDir::AllEntries | QDir::NoDotAndDotDot))
        throw Error({.file = output.path}, tr("It exists already."),
                    tr("Choose another name, or use --force."));
}

/// ".csv.gz" for a folder that is called so; the format's own ending otherwise.
QString endingOfParts(const QString &folder, const Format &format)
{
    const QString plain = withoutCompressionEnding(folder);
    const QString given = QFileInfo(plain).suffix();
    return u'.' + (format.endings.contains(given) ? given : format.endings.front())
           + folder.mid(plain.size());
}

/// Whether the format spells a category as any other text, so that parts need not agree on labels.
bool isPlainText(const Format &format)
{
    return format.name == u"csv" || format.name == u"tsv" || format.name == u"jsonl";
}

} // namespace

Written writeShards(const std::shared_ptr<Source> &table, const Recipe &recipe, Job &job)
{
    const Output &output = recipe.output;
    const QString folder = QDir::cleanPath(output.path);
    const Format &format = formatForOutput(folder, output.format);
    requireRoomForShards(output);
    const QStringList outdated = listedFiles(folder);
    Staging staging(folder);

    const auto shards = cutIntoShards(table, output.shards, !isPlainText(format), job);
    WriteOptions options = output.options;
    // Among nothing but text, no reader could tell that a part has no header.
    if (!options.header && std::ranges::all_of(table->schema()->fields, isTextual, &Field::type))
        options.header = true;
    Written all;
    QList<ManifestEntry> entries;
    QStringList files;
    for (std::size_t index = 0; index < shards.size(); ++index) {
        files << "part-" + shardNumber(index) + endingOfParts(folder, format);
        job.beginStage(tr("Writing part %1 of %2").arg(grouped(index + 1), grouped(shards.size())));
        const Written part =
            format.write(*shards[index], staging.folder().filePath(files.last()), options, job);
        entries.append({files.last(), part.rows});
        all.rows += part.rows;
        for (const Note &note : part.notes) {
            if (std::ranges::find(all.notes, note.text, &Note::text) == all.notes.end())
                all.notes << note;
        }
    }
    writeManifest(staging.folder(), entries, all.rows, job);

    const QStringList inputs = recipe.inputFiles();
    for (const QString &file : files + outdated)
        requireNotAnInput(QDir(folder).filePath(file), inputs);
    job.checkpoint();
    staging.commit(files << manifestName, outdated, output.options.overwrite);
    all.notes.append({tr("The folder holds %1, listed in %2.")
                          .arg(counted(shards.size(), tr("part"), tr("parts")), manifestName)});
    return all;
}

} // namespace riffle
