#pragma once

#include "core/batch.h"
#include "formats/sqlite/connection.h"

namespace riffle::sqlite {

/// Appends rows to a table that exists, many with each statement.
class Inserter
{
public:
    /// A column that the table lacks is an error.
    Inserter(Connection &connection, const QString &table, QStringList columns, QString database);

    /// The batch as integers, reals and texts of its own, which SQLite will store unchanged. A
    /// value that it would change is an error. Any thread may call this.
    std::vector<Column> storable(const Batch &batch) const;
    void insert(const std::vector<Column> &columns);

private:
    void requireKept(const Column &values, std::size_t column, std::uint64_t firstRow) const;

    Connection &m_connection;
    QStringList m_columns;
    QString m_database;
    std::vector<Affinity> m_affinities;
    /// By falling number of rows, down to one.
    std::vector<std::pair<std::size_t, Statement>> m_statements;
};

} // namespace riffle::sqlite
