#pragma once

#include "formats/format.h"
#include "formats/open_source.h"

namespace riffle::sqlite {

/// One table to be imported.
struct ImportTable
{
    SourceSpec spec;
    QString name{};
    QStringList columns{}; ///< Under the names that they will have.
    QStringList indexed{};
    /// Set for a pipe, which cannot be opened a second time.
    std::shared_ptr<Source> source{};
};

/// "data/hour.csv.gz" gives "hour".
QString tableNameFor(const QString &file);

/// Each spec is one table, or all those of an archive or a workbook when it chooses none of them.
/// Columns that are named like keys are to be indexed. A table that SQLite cannot hold is an error.
QList<ImportTable> planImport(const QList<SourceSpec> &specs, Job &job);

enum class IfTableExists : std::uint8_t { Stop, Replace, Append };

/// Hears of each table once it is loaded, which is before the import is sure to succeed.
using TableLoaded = std::function<void(const ImportTable &, const Source &, const Written &)>;

/// Into a new database, or one that exists. All the tables arrive, or nothing changes.
void importTables(const QList<ImportTable> &tables, const QString &database, IfTableExists ifExists,
                  Job &job, const TableLoaded &loaded);

} // namespace riffle::sqlite
