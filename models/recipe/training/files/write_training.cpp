#include "core/wording.h"
#include "formats/opening/manifest.h"
#include "recipe/runner.h"
#include "recipe/training/examples.h"
#include "recipe/training/files/part_files.h"
#include "steps/rows/lots.h"
#include "storage/output_file.h"
#include "storage/staging.h"
#include "storage/system/file_names.h"
#include "storage/whole_file.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QResource>

namespace riffle {

namespace {

/// Where an export's files go. Those beside a single file carry its name, as a folder may hold
/// many.
struct Destination
{
    QString folder;
    QString file{};
    QString recipe = QStringLiteral("recipe.json");
    QString script = QStringLiteral("load.py");
};

Destination destinationOf(const QString &path, const TrainingPreset &preset, bool sharded)
{
    if (preset.ending.isEmpty() || sharded)
        return {path};
    const QFileInfo file(path);
    return {file.path(), file.fileName(), file.completeBaseName() + ".recipe.json",
            file.completeBaseName() + "_load.py"};
}

/// A path that names a single file chooses its preset; a folder cannot take such a one.
const TrainingPreset &presetAt(const QString &path, const QString &wanted)
{
    const TrainingPreset &byPath = trainingPresetFor(path);
    const TrainingPreset &named = trainingPresetNamed(wanted);
    return byPath.ending.isEmpty() && named.ending.isEmpty() ? named : byPath;
}

QStringList filesIn(const QJsonObject &parts)
{
    QStringList files;
    for (const QJsonValue part : parts) {
        for (const QJsonValue file : part.toObject())
            files << QFileInfo(file.toString()).fileName();
    }
    files.removeDuplicates();
    return files;
}

/// The data files of the export that a folder holds so far.
QStringList earlierFiles(const Destination &destination)
{
    QFile recipe(pathIn(destination.folder, destination.recipe));
    if (!destination.file.isEmpty() || !recipe.open(QIODevice::ReadOnly))
        return {};
    return filesIn(QJsonDocument::fromJson(recipe.readAll())["files"].toObject())
           + listedFiles(destination.folder);
}

/// Rows that were never split belong to the output's one part.
std::shared_ptr<Source> inParts(std::shared_ptr<Source> table, const TrainingOutput &output,
                                Job &job)
{
    if (output.parts != QList{Part::Test} || partColumn(*table->schema()))
        return table;
    table->settle(job);
    return allInPart(std::move(table), Part::Test);
}

TrainingReport accountsOf(const AppliedSteps &applied, const WrittenParts &written)
{
    const std::uint64_t rows = written.rows[0] + written.rows[1] + written.rows[2];
    const RunReport run = accountFor(applied, {rows, written.notes});
    return {.recipe = run.recipe,
            .rowsRead = run.rowsRead,
            .rowsWritten = written.rows,
            .rowsFiltered = run.rowsFiltered,
            .rowsSetAside = run.rowsSetAside,
            .rowsAdded = run.rowsAdded,
            .notes = run.notes,
            .inputs = applied.inputs};
}

/// What load.py and people want to know, beside the recipe itself.
QJsonObject recipeWithResults(const TrainingReport &report, const Destination &destination,
                              const PartRequest &request, const WrittenParts &written)
{
    const auto schema = request.table->schema();
    QJsonArray columns;
    QJsonObject shapes;
    for (const std::size_t column : featureColumns(*schema, request.output)) {
        const Field field = featureField((*schema)[column], request.output);
        columns << field.name;
        QJsonArray shape;
        std::ranges::copy(QList<qint64>(field.shape.begin(), field.shape.end()),
                          std::back_inserter(shape));
        if (field.type == Type::Tensor)
            shapes[field.name] = shape;
    }
    QJsonArray labels;
    QJsonObject classes;
    for (const TrainingLabel &label : request.output.labels) {
        labels << label.column;
        if (!label.classes.isEmpty())
            classes[label.column] = QJsonArray::fromStringList(label.classes);
    }
    QJsonObject rows{{"read", qint64(report.rowsRead)},
                     {"filtered", qint64(report.rowsFiltered)},
                     {"set_aside", qint64(report.rowsSetAside)},
                     {"added", qint64(report.rowsAdded)}};
    for (const Part part : request.output.parts)
        rows[partName(part)] = qint64(report.rowsWritten[std::size_t(part)]);

    QJsonObject json = report.recipe.toJson(destination.folder);
    json["features"] = qint64(report.features);
    json["columns"] = columns;
    json["shapes"] = shapes;
    json["labels"] = labels;
    json["classes"] = classes;
    json["rows"] = rows;
    json["files"] = written.files;
    if (!written.shards.isEmpty())
        json["shards"] = written.shards;
    return json;
}

} // namespace

void requireRoomForTraining(const QString &path, const TrainingPreset &preset, bool overwrite,
                            bool sharded)
{
    if (path.isEmpty() || namesOneTable(path)) {
        throw Error::wrongCall(
            tr("Training data is several files, so it cannot go to “%1”.").arg(path),
            tr("Name a folder and choose a preset, or name a .h5 or .sqlite file."));
    }
    const Destination destination = destinationOf(path, preset, sharded);
    const QFileInfo target(path);
    if (target.exists() && target.isDir() != destination.file.isEmpty()) {
        throw Error::wrongCall(target.isDir() ? tr("“%1” is a folder.").arg(path)
                                              : tr("“%1” is a file, and no folder.").arg(path),
                               tr("Choose another name."));
    }
    const QDir folder(destination.folder);
    const auto refuse = [](const QString &file) {
        throw Error({.file = file}, tr("It exists already."),
                    tr("Choose another name, or replace it (--force)."));
    };
    if (overwrite)
        return;
    if (target.isDir() ? !folder.isEmpty(QDir::AllEntries | QDir::NoDotAndDotDot) : target.exists())
        refuse(path);
    for (const QString &name : {destination.recipe, destination.script}) {
        if (QFileInfo::exists(pathIn(folder, name)))
            refuse(QDir::cleanPath(pathIn(folder, name)));
    }
}

TrainingReport writeTraining(const AppliedSteps &applied, Job &job)
{
    const Output &output = applied.recipe.output;
    TrainingOutput training = TrainingOutput::fromJson(output.training);
    const TrainingPreset &preset = presetAt(output.path, training.preset);
    training.preset = preset.name;
    const bool sharded = output.shards.isSet();
    requireRoomForTraining(output.path, preset, output.options.overwrite, sharded);
    const Field features = joinedFeatures(*applied.result()->schema(), training).field;
    if (const auto objection = objectionOf(preset, training, features.sparse))
        throw Error(*objection);

    const Destination destination = destinationOf(output.path, preset, sharded);
    Staging staging(destination.folder);
    const PartRequest request{inParts(applied.result(), training, job),
                              training,
                              {applied.recipe.seed, std::uint64_t(applied.recipe.steps.size())},
                              staging.folder(),
                              destination.file};
    const WrittenParts written =
        sharded ? writeShardedParts(request, output.shards, job) : writeParts(request, job);

    TrainingReport report = accountsOf(applied, written);
    report.recipe.output.training = training.toJson();
    report.features = features.elementsPerCell();
    report.files = (sharded ? listedFiles(staging.folder()) : filesIn(written.files))
                   << destination.script << destination.recipe;
    writeWhole(pathIn(staging.folder(), destination.script),
               QResource(":/loaders/load.py").uncompressedData());
    writeWhole(pathIn(staging.folder(), destination.recipe),
               QJsonDocument(recipeWithResults(report, destination, request, written)).toJson());

    const QStringList outdated = earlierFiles(destination);
    const QStringList inputs = applied.recipe.inputFiles();
    for (const QString &file : report.files + outdated)
        requireNotAnInput(pathIn(destination.folder, file), inputs);
    job.checkpoint();
    staging.commit(report.files, outdated, output.options.overwrite);
    return report;
}

} // namespace riffle
