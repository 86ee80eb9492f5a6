#pragma once

#include "formats/sqlite/writing/import.h"
#include "images/image_export.h"
#include "library/catalogue.h"
#include "recipe/training/training.h"

// The shell text with which riffle-cli does a job, and gives the same bytes. Paths are absolute.
// A job that no command can do is an error that says why.

namespace riffle {

/// `convert` or `shuffle` where their flags suffice, and else `run` with the recipe written out.
QString commandToRun(const Recipe &recipe);

QString commandToExportForCluster(const Recipe &recipe, const QString &folder, bool overwrite);

/// What an export for training was planned from.
struct TrainingChoices
{
    QList<Step> steps{}; ///< The user's own.
    std::optional<SourceSpec> test{};
    TrainingOptions options{};
};

/// `prepare` where its flags suffice. The plan's recipe names the output.
QString commandToPrepare(const TrainingPlan &plan, const TrainingChoices &choices);

/// One command for each table.
QString commandToImport(const QList<sqlite::ImportTable> &tables, const QString &database,
                        sqlite::IfTableExists ifExists);

/// It prints the result as CSV.
QString commandToQuery(const QString &database, const QString &sql);

QString commandToSaveImages(const SourceSpec &table, const ImageOptions &options,
                            const ImageExport &request);

QString commandToFetch(const CatalogueEntry &entry);

} // namespace riffle
