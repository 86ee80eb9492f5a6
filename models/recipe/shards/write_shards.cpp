#include "recipe/shards/write_shards.h"

#include "core/wording.h"
#include "recipe/shards/cut.h"
#include "storage/compression/codec.h"
#include "storage/output_file.h"

namespace riffle {

namespace {

const Format &formatOfShards(const Output &output)
{
    return formatForOutput(QDir::cleanPath(output.path), output.format);
}

} // namespace

Written writeShards(const std::shared_ptr<Source> &table, const Recipe &recipe, Job &job)
{
    requireRoomForShards(recipe.output);
    Staging staging(QDir::cleanPath(recipe.output.path));
    return commitShards(staging, writeShardFiles(table, recipe.output, staging.folder(), job), {},
                        recipe, job);
}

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
                    tr("Choose another name, or replace it (--force)."));
}

/// The ending is the folder's, such as ".csv.gz", where that is one of the format's.
QString shardName(const Output &output, std::size_t index)
{
    const QStringList &endings = formatOfShards(output).endings;
    const QString folder = QDir::cleanPath(output.path);
    const QString plain = withoutCompressionEnding(folder);
    const QString given = QFileInfo(plain).suffix();
    return "part-" + shardNumber(index) + u'.' + (endings.contains(given) ? given : endings.front())
           + folder.mid(plain.size());
}

bool shardsShareLabels(const Output &output)
{
    const QString &format = formatOfShards(output).name;
    return format != u"csv" && format != u"tsv" && format != u"jsonl";
}

void Shards::addNote(const Note &note)
{
    if (std::ranges::find(notes, note.text, &Note::text) == notes.end())
        notes << note;
}

Shards writeShardFiles(const std::shared_ptr<Source> &table, const Output &output,
                       const QDir &folder, Job &job)
{
    const auto parts = cutIntoShards(table, output.shards, shardsShareLabels(output), job);
    WriteOptions options = output.options;
    // Among nothing but text, no reader could tell that a part has no header.
    if (!options.header && std::ranges::all_of(table->schema()->fields, isTextual, &Field::type))
        options.header = true;
    Shards shards;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const QString name = shardName(output, index);
        job.beginStage(tr("Writing part %1 of %2").arg(grouped(index + 1), grouped(parts.size())));
        const Written part =
            formatOfShards(output).write(*parts[index], folder.filePath(name), options, job);
        shards.entries.append({name, part.rows});
        for (const Note &note : part.notes)
            shards.addNote(note);
    }
    return shards;
}

Written commitShards(Staging &staging, const Shards &shards, const QStringList &others,
                     const Recipe &recipe, Job &job)
{
    Written all{.notes = shards.notes};
    QStringList files = others;
    for (const ManifestEntry &entry : shards.entries) {
        files << entry.file;
        all.rows += entry.rows;
    }
    writeManifest(staging.folder(), shards.entries, all.rows, job);

    const QDir folder(recipe.output.path);
    QStringList outdated = listedFiles(folder);
    if (!outdated.isEmpty())
        outdated << fittedRecipeName;
    const QStringList inputs = recipe.inputFiles();
    for (const QString &file : files + outdated)
        requireNotAnInput(folder.filePath(file), inputs);
    job.checkpoint();
    staging.commit(files << manifestName, outdated, recipe.output.options.overwrite);
    all.notes.append(
        {tr("The folder holds %1, listed in %2.")
             .arg(counted(shards.entries.size(), tr("part"), tr("parts")), manifestName)});
    return all;
}

} // namespace riffle
