#pragma once

#include "formats/sqlite/connection.h"
#include "storage/local_file.h"

namespace riffle::sqlite {

struct DeclaredColumn
{
    QString name;
    QString type;
};

/// A table or a view.
struct DeclaredTable
{
    QString name;
    bool hasRowIds = false;
    QList<DeclaredColumn> columns{}; ///< Empty for a view that no longer works.
};

bool isDatabase(std::string_view head);

/// A database to read, wherever its bytes lie. Any thread may call anything.
class Database
{
public:
    Database(Input &input, Job &job);

    const QString &name() const { return m_name; }
    std::unique_ptr<Connection> connect() const;
    /// By name.
    QList<DeclaredTable> tables() const;
    /// A QueryError unless the SQL can be run.
    void check(const QString &sql) const;

    std::uint64_t size() const;
    /// Changes with every write, also one that is only in the write-ahead log.
    QByteArray version() const;

private:
    QString m_name;
    LocalFile m_file;
};

} // namespace riffle::sqlite
