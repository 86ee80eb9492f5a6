#include "formats/sqlite/database.h"

#include "storage/file.h"

#include <QDateTime>
#include <QFileInfo>

namespace riffle::sqlite {

bool isDatabase(std::string_view head)
{
    using namespace std::string_view_literals;
    return head.starts_with("SQLite format 3\0"sv);
}

Database::Database(Input &input, Job &job)
    : m_name(input.displayName())
    , m_file(input, job)
{
}

std::unique_ptr<Connection> Database::connect() const
{
    return std::make_unique<Connection>(m_file.path(), m_name, Connection::Access::Read);
}

QList<DeclaredTable> Database::tables() const
{
    const std::unique_ptr<Connection> connection = connect();
    QList<DeclaredTable> tables;
    for (const QStringList &row : connection->run(
             "SELECT name, type = 'table' AND NOT wr FROM pragma_table_list WHERE schema = 'main' "
             "AND type != 'shadow' AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY name COLLATE "
             "NOCASE")) {
        DeclaredTable &table = tables.emplace_back(DeclaredTable{row[0], row[1] == u"1"});
        try {
            for (const QStringList &column :
                 connection->run("SELECT name, type FROM pragma_table_xinfo(?) WHERE hidden != 1",
                                 {table.name}))
                table.columns << DeclaredColumn{column[0], column[1]};
        } catch (const Error &) {
            // It must not hide the others, and reading it reports the fault.
            table.hasRowIds = false;
        }
    }
    return tables;
}

void Database::check(const QString &sql) const
{
    connect()->prepareQuery(sql);
}

std::uint64_t Database::size() const
{
    return File::statusOf(m_file.path()).value_or(FileStatus()).size;
}

QByteArray Database::version() const
{
    const QString path = QFileInfo(m_file.path()).canonicalFilePath();
    const FileStatus main = File::statusOf(path).value_or(FileStatus());
    const FileStatus log = File::statusOf(path + "-wal").value_or(FileStatus());
    // Merely opening the log can touch its change time, but not its time stamp.
    const qint64 logged = QFileInfo(path + "-wal").lastModified().toMSecsSinceEpoch();
    return main.identity + ':' + main.version
           + (log.size > 0
                  ? ':' + QByteArray::number(logged) + ':' + QByteArray::number(qint64(log.size))
                  : QByteArray());
}

} // namespace riffle::sqlite
