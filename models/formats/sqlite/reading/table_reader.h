#pragma once

#include "formats/sqlite/reading/cells.h"

#include <optional>

namespace riffle::sqlite {

/// Row ids, both included.
struct IdRange
{
    std::int64_t first;
    std::int64_t last;
};

/// Consecutive rows of a table, as a RecordWriter writes them.
struct FetchedRows
{
    IdRange ids{}; ///< That were looked through.
    Bytes bytes{};
    std::size_t rows = 0;
    std::optional<std::int64_t> nextId{}; ///< Of the first row that there was no room for.
};

/// Fetches ranges of a table's rows over one connection.
///
/// Asking SQLite for a result's cells one by one takes as long as it needs to read them. So the
/// cells are instead the arguments of a function in the statement's condition, which keeps them,
/// and the only row that the statement gives is the first that there is no room for.
class TableReader
{
public:
    /// `rowId` is a name of the row id that no column has taken.
    TableReader(std::unique_ptr<Connection> connection, const QString &table, const QString &rowId);
    TableReader(const TableReader &) = delete;

    /// Those rows, until they have filled `room` or number `mostRows`.
    FetchedRows fetch(IdRange ids, std::size_t room, std::size_t mostRows);

private:
    std::unique_ptr<Connection> m_connection;
    Statement m_statement;
    RecordWriter m_writer{0};
    std::size_t m_room = 0;
    std::size_t m_mostRows = 0;
};

} // namespace riffle::sqlite
