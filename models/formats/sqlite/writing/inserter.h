#pragma once

#include "core/batch.h"
#include "formats/sqlite/connection.h"

namespace riffle::sqlite {

/// Cells in the order in which they are bound, a row at a time. Binding is the part that one thread
/// does alone, and it is much quicker for reading memory straight through.
struct StorableRows
{
    struct Value
    {
        enum class Kind : std::uint8_t { Null, Integer, Real, Text };

        union {
            std::int64_t integer;
            double real;
            const char *text;
        };
        std::uint32_t size;
        Kind kind;
    };

    std::size_t count = 0;
    Buffer<Value> values;
    Arena texts;
};

/// Appends rows to a table that exists, many with each statement.
class Inserter
{
public:
    /// A column that the table lacks is an error.
    Inserter(Connection &connection, const QString &table, QStringList columns, QString database);

    /// The batch as integers, reals and texts of its own, which SQLite will store unchanged. A
    /// value that it would change is an error. Any thread may call this.
    StorableRows storable(const Batch &batch) const;
    void insert(const StorableRows &rows);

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
