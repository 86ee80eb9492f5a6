#include "cluster/results.h"

#include "cluster/file_piece.h"
#include "formats/survey/common_labels.h"
#include "formats/survey/narrow_numbers.h"
#include "recipe/shards/write_shards.h"
#include "statistics/summarise.h"
#include "statistics/summary_bytes.h"
#include "steps/derive/derived_columns.h"
#include "storage/file.h"
#include "storage/whole_file.h"

#include <QJsonDocument>
#include <QUuid>

namespace riffle {

/// Only what withCommonLabels() goes by.
static void passParts(ValueBytes &pass, ColumnSurvey &column)
{
    pass(static_cast<ColumnExtent &>(column), column.labels, column.category);
}

/// Every process has the schema.
static void passParts(ValueBytes &pass, TableSurvey &survey)
{
    pass(survey.rows, survey.columns);
}

static void passParts(ValueBytes &pass, ManifestEntry &entry)
{
    pass(entry.file, entry.rows, entry.bytes, entry.sha256);
}

static void passParts(ValueBytes &pass, Shards &shards)
{
    pass(shards.entries, shards.notes);
}

namespace {

/// Has the whole table decide which text is a category, and which numbers stay narrow.
std::shared_ptr<Piece> labelledAlike(const std::shared_ptr<Piece> &piece, Job &job)
{
    if (std::ranges::none_of(piece->schema()->fields, [](const Field &field) {
            return isTextual(field.type) || isNarrow(field);
        }))
        return piece;
    const auto merge = [&](TableSurvey &all, const TableSurvey &more) {
        all.schema = piece->schema();
        mergeSurvey(all, more);
    };
    TableSurvey survey = pooled(
        &piece->pool(), [&] { return surveyTable(*piece, job); }, merge);
    survey.schema = piece->schema();
    return piece->followedBy(
        deriveColumns(piece, [labelled = withCommonLabels(survey)](const Schema &) {
            return unchangedColumns(labelled);
        }));
}

/// Each attempt has a folder of its own, so one that Spark has given up on disturbs no other. The
/// entries' files are relative to the folder of the run.
Shards writeOwnParts(const std::shared_ptr<Piece> &piece, const ClusterPlan &plan, Job &job)
{
    const QString attempt = "parts-" + QUuid::createUuid().toString(QUuid::Id128);
    const QDir folder(plan.folder.filePath(attempt));
    makeFolder(folder.path());
    Shards shards = writeShardFiles(piece, plan.recipe.output, folder, job);
    for (ManifestEntry &entry : shards.entries) {
        entry.file.prepend(attempt + u'/');
        entry = withChecksum(plan.folder, entry, job);
    }
    return shards;
}

void mergeShards(Shards &all, const Shards &more)
{
    all.entries += more.entries;
    for (const Note &note : more.notes)
        all.addNote(note);
}

/// A table with no rows keeps one part, for its columns.
void dropEmptyParts(QList<ManifestEntry> &entries)
{
    const ManifestEntry first = entries.front();
    entries.removeIf([](const ManifestEntry &entry) { return entry.rows == 0; });
    if (entries.isEmpty())
        entries << first;
}

} // namespace

TableSummary summariseTogether(const std::shared_ptr<Piece> &piece, Job &job)
{
    const std::shared_ptr<Piece> labelled = labelledAlike(piece, job);
    const auto merge = [](TableSummary &all, const TableSummary &more) {
        all.rows += more.rows;
        for (std::size_t column = 0; column < all.columns.size(); ++column)
            all.columns[column].totals.merge(more.columns[column].totals);
    };
    return pooled(
        &piece->pool(), [&] { return summarise(*labelled, job, {.basic = true}); }, merge);
}

Written writeTogether(std::shared_ptr<Piece> piece, const Recipe &fitted, Rounds &rounds, Job &job)
{
    const ClusterPlan &plan = rounds.plan();
    const Output &output = fitted.output;
    if (shardsShareLabels(output))
        piece = labelledAlike(piece, job);
    Shards shards = pooled(
        &rounds, [&] { return writeOwnParts(piece, plan, job); }, mergeShards);
    dropEmptyParts(shards.entries);

    requireRoomForShards(output);
    Staging staging(QDir::cleanPath(output.path));
    std::uint64_t rows = 0;
    for (qsizetype index = 0; index < shards.entries.size(); ++index) {
        ManifestEntry &entry = shards.entries[index];
        const QString written = std::exchange(entry.file, shardName(output, std::size_t(index)));
        File::rename(plan.folder.filePath(written), staging.folder().filePath(entry.file), true);
        rows += entry.rows;
    }
    requireRowsKept(*piece->rowCount(), rows);
    writeWhole(staging.folder().filePath(fittedRecipeName),
               QJsonDocument(fitted.toJson(output.path)).toJson());
    return commitShards(staging, shards, {fittedRecipeName}, fitted, job);
}

} // namespace riffle
