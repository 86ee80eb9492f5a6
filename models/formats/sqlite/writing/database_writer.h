#pragma once

#include "formats/format.h"
#include "formats/sqlite/connection.h"
#include "storage/output_file.h"

namespace riffle::sqlite {

/// What Debian's SQLite, like most, is built to allow.
constexpr std::size_t mostColumns = 2000;

/// An error for a table with more columns than that.
void requireNarrowEnough(const Source &source);

/// The names that a table's columns get: SQLite takes "x" and "X" for the same.
QStringList storedNames(const Schema &schema);

/// Changes to a database, none of which last unless commit() is reached.
class DatabaseWriter
{
public:
    enum Target : std::uint8_t { Create, Replace, Existing };

    DatabaseWriter(const QString &path, Target target, Job &job);

    bool hasTable(const QString &table);
    void dropTable(const QString &table);
    /// Makes the table or, where it exists, appends to it by column name. After GuessRevised the
    /// table is as it was before.
    Written load(Source &source, const QString &table);
    /// Unless the column has an index already.
    void index(const QString &table, const QString &column);
    void commit();

private:
    Written insert(Source &source, const QString &table);

    QString m_path;
    Job &m_job;
    std::optional<OutputFile> m_newFile;
    std::optional<Connection> m_connection;
};

} // namespace riffle::sqlite
