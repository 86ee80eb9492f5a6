#include "recipe/runner.h"

#include "core/wording.h"
#include "formats/arrays/label_files.h"
#include "recipe/pipeline.h"
#include "recipe/shards/write_shards.h"
#include "recipe/training/training.h"
#include "steps/order/shuffle.h"
#include "storage/compression/codec.h"
#include "storage/disk_space.h"
#include "storage/output_file.h"

#include <QDir>
#include <QStorageInfo>

namespace riffle {

namespace {

/// What went to a pipe or a device cannot be taken back.
bool isStreamed(const QString &path)
{
    const auto status = File::statusOf(path);
    return path == u"-" || (status && status->kind == FileStatus::Kind::Other);
}

/// A training recipe that is sent to one table writes its prepared columns there.
bool isForTraining(const Output &output)
{
    return !output.training.isEmpty() && output.format.isEmpty() && !namesOneTable(output.path);
}

void checkCall(const Recipe &recipe)
{
    if (recipe.output.path.isEmpty())
        throw Error::wrongCall(tr("The recipe names no output."), tr("Say where to write."));
    if (recipe.source.options.follow)
        throw Error::wrongCall(tr("A file that is being followed has no end to write up to."),
                               tr("Stop following it."));
    if (!isStreamed(recipe.output.path))
        requireNotAnInput(recipe.output.path, recipe.inputFiles());
    if (isForTraining(recipe.output))
        return;
    const Format &format =
        formatForOutput(QDir::cleanPath(recipe.output.path), recipe.output.format);
    const WriteOptions &options = recipe.output.options;
    const bool avro = format.endings.contains(u"avro");
    if (options.samoa && !avro)
        throw Error::wrongCall(tr("Only Avro has a SAMOA profile."),
                               tr("End the output’s name in .avro."));
    if (!options.codec.isEmpty() && !avro && format.name != u"parquet")
        throw Error::wrongCall(tr("Only Avro and Parquet have codecs."),
                               tr("To compress text, end the output’s name in .gz or .zst."));
}

QByteArray diskOf(const QString &path)
{
    const QFileInfo file(path);
    return file.exists() ? QStorageInfo(path).device() : diskOf(file.absolutePath());
}

/// Only a plain shuffle of text knows its size beforehand. Other spills are checked as they start.
void checkRoomForShuffle(const Recipe &recipe, const Source &source)
{
    const QString &path = recipe.output.path;
    if (recipe.steps != QList<Step>{{.kind = "shuffle"}} || !source.textRecords()
        || recipe.output.shards.isSet() || !formatForOutput(path, recipe.output.format).compressible
        || isStreamed(path) || withoutCompressionEnding(path) != path)
        return;
    const std::uint64_t spilled = shuffleSpillBytes(source);
    const bool oneDisk = spilled > 0 && diskOf(path) == diskOf(resources().spillFolder);
    requireFreeSpace(path, source.estimatedBytes() + (oneDisk ? spilled : 0));
}

Written writeResult(const AppliedSteps &applied, Job &job)
{
    const Output &output = applied.recipe.output;
    if (isForTraining(output)) {
        const TrainingReport report = writeTraining(applied, job);
        return {report.rowsWrittenInAll()};
    }
    job.beginStage(tr("Writing"));
    if (output.shards.isSet())
        return writeShards(applied.result(), applied.recipe, job);
    return formatForOutput(output.path, output.format)
        .write(*applied.result(), output.path, output.options, job);
}

} // namespace

RunReport accountFor(const AppliedSteps &applied, const Written &written)
{
    const Source &source = *applied.inputs.front();
    RunReport report{.rowsWritten = written.rows,
                     .rowsSetAside = source.badRowCount(),
                     .notes = applied.result()->notes() + written.notes,
                     .source = applied.inputs.front(),
                     .otherInputs = {applied.inputs.begin() + 1, applied.inputs.end()},
                     .recipe = applied.recipe};
    // From the output backwards, since a table that was not read to its end has no count.
    std::uint64_t rowsAfter = written.rows;
    for (auto table = applied.tables.rbegin(); table != applied.tables.rend(); ++table) {
        const std::uint64_t rows = (*table)->rowCount().value_or(rowsAfter);
        report.rowsFiltered += rows - std::min(rows, rowsAfter);
        report.rowsAdded += rowsAfter - std::min(rows, rowsAfter);
        rowsAfter = rows;
        if (!report.shuffle)
            report.shuffle = shuffleReportOf(**table);
    }
    for (qsizetype i = 0; i < applied.recipe.steps.size(); ++i) {
        const auto join = joinReportOf(*applied.tables[std::size_t(i) + 1]);
        if (join && applied.recipe.steps[i].enabled)
            report.joins.push_back(*join);
    }
    report.rowsRead = rowsAfter + report.rowsSetAside;

    // A test file's rows were read, and not made.
    for (std::size_t step = 0; step + 1 < applied.tables.size(); ++step) {
        if (applied.recipe.steps[qsizetype(step)].kind != u"test-file")
            continue;
        const std::uint64_t rows = applied.tables[step + 1]->rowCount().value_or(0)
                                   - applied.tables[step]->rowCount().value_or(0);
        report.rowsRead += rows;
        report.rowsAdded -= rows;
    }
    return report;
}

RunReport runRecipe(const Recipe &recipe, Job &job, Fitting fitting)
{
    checkCall(recipe);
    job.beginStage(tr("Reading"));
    return runRecipe(recipe, openSource(recipe.source, job), job, fitting);
}

RunReport runRecipe(const Recipe &recipe, std::shared_ptr<Source> source, Job &job, Fitting fitting)
{
    checkCall(recipe);
    requireLabelsKept(*source, recipe.output.path);
    checkRoomForShuffle(recipe, *source);
    const Recipe adapted =
        fitting == Fitting::Keep ? adaptedToUnlabelled(recipe, *source, job) : recipe;
    Pipeline pipeline(adapted, std::move(source), fitting);
    return withRestart([&] {
        job.beginStage(tr("Reading"));
        const AppliedSteps applied =
            isStreamed(recipe.output.path) ? pipeline.settled(job) : pipeline.attempt(job);
        return accountFor(applied, writeResult(applied, job));
    });
}

} // namespace riffle
