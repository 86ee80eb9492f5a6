#include "formats/sqlite/sqlite_format.h"

#include "core/wording.h"
#include "formats/declared/column_options.h"
#include "formats/sqlite/database.h"
#include "formats/sqlite/reading/sqlite_source.h"
#include "formats/sqlite/writing/database_writer.h"
#include "formats/sqlite/writing/import.h"

namespace riffle {

Format sqliteFormat()
{
    using namespace sqlite;
    return {
        .name = "sqlite",
        .title = tr("SQLite database"),
        .endings = {"sqlite", "sqlite3", "db"},
        .followable = false,
        .recognises = [](std::string_view head, const QString &) { return isDatabase(head); },
        .members =
            [](const std::shared_ptr<Input> &input, Job &job) {
                QStringList names;
                for (const DeclaredTable &table : Database(*input, job).tables())
                    names << table.name;
                return names;
            },
        .open =
            [](const std::shared_ptr<Input> &input, const ReadOptions &options, Job &job) {
                return withColumnOptions(openTableOrQuery(*input, options, job), options);
            },
        .write =
            [](Source &source, const QString &path, const WriteOptions &options, Job &job) {
                requireNarrowEnough(source);
                DatabaseWriter database(
                    path, options.overwrite ? DatabaseWriter::Replace : DatabaseWriter::Create,
                    job);
                Written written = database.load(source, tableNameFor(source.name()));
                database.commit();
                return written;
            },
    };
}

} // namespace riffle
