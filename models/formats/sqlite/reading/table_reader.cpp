#include "formats/sqlite/reading/table_reader.h"

#include <sqlite3.h>

namespace riffle::sqlite {

namespace {

/// Calls of the function that take all the statement's columns between them.
QByteArray callsTaking(const Statement &all)
{
    constexpr int mostArguments = 100;
    QByteArray calls;
    for (int column = 0; column < sqlite3_column_count(all.get()); ++column) {
        calls += column % mostArguments > 0 ? ", " : column > 0 ? "), refuses(" : "refuses(";
        // As Latin-1 a name keeps its bytes, which need not be UTF-8.
        calls +=
            "t."
            + identifier(QString::fromLatin1(sqlite3_column_name(all.get(), column))).toLatin1();
    }
    return calls + ')';
}

} // namespace

TableReader::TableReader(std::unique_ptr<Connection> connection, const QString &table,
                         const QString &rowId)
    : m_connection(std::move(connection))
{
    const Statement all = m_connection->prepare("SELECT * FROM " + identifier(table));
    m_writer = RecordWriter(std::size_t(sqlite3_column_count(all.get())));
    m_connection->define("refuses", [this](std::span<sqlite3_value *> cells) {
        if (m_writer.isBetweenRecords()
            && (m_writer.size() >= m_room || m_writer.records() == m_mostRows))
            return true;
        m_writer.add(cells);
        return false;
    });
    // coalesce() goes through its arguments in order, and no further than it must.
    const QString start =
        QStringLiteral("SELECT %2 FROM %1 AS t NOT INDEXED WHERE %2 BETWEEN ? AND ?")
            .arg(identifier(table), rowId);
    m_statement = m_connection->prepareUtf8(start.toUtf8() + " AND coalesce(" + callsTaking(all)
                                            + ", 0) ORDER BY 1");
}

FetchedRows TableReader::fetch(IdRange ids, std::size_t room, std::size_t mostRows)
{
    m_room = room;
    m_mostRows = mostRows;
    m_writer.reserve(room);
    sqlite3_bind_int64(m_statement.get(), 1, ids.first);
    sqlite3_bind_int64(m_statement.get(), 2, ids.last);
    FetchedRows fetched{.ids = ids};
    if (m_connection->step(m_statement)) {
        fetched.nextId = sqlite3_column_int64(m_statement.get(), 0);
        fetched.ids.last = *fetched.nextId - 1;
    }
    sqlite3_reset(m_statement.get());
    fetched.rows = m_writer.records();
    fetched.bytes = m_writer.take();
    return fetched;
}

} // namespace riffle::sqlite
