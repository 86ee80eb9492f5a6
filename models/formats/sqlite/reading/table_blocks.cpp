#include "core/wording.h"
#include "formats/sqlite/reading/cells.h"
#include "formats/sqlite/reading/row_blocks.h"

#include <sqlite3.h>

namespace riffle::sqlite {

namespace {

class TableBlocks final : public RowBlocks
{
public:
    TableBlocks(std::shared_ptr<const Database> database, const QString &table,
                const QString &rowId)
        : m_database(std::move(database))
        , m_sql(QStringLiteral("SELECT *, %2 FROM %1 WHERE %2 >= ? ORDER BY %2")
                    .arg(identifier(table), rowId))
        , m_version(m_database->version())
    {
        Reader reader = takeReader();
        takeColumns(reader.rows, sqlite3_column_count(reader.rows.get()) - 1);
        const QString span =
            QStringLiteral("SELECT (SELECT max(%2) FROM %1) - (SELECT min(%2) FROM %1) + 1");
        m_expectedRows =
            reader.connection->run(span.arg(identifier(table), rowId))[0][0].toULongLong();
        // Row ids with wide gaps say nothing about the number of rows.
        if (m_expectedRows > m_database->size() / 4)
            m_expectedRows = 0;
        m_idle.push_back(std::move(reader));
    }

    std::uint64_t expectedRows() const override { return m_expectedRows; }

    std::optional<RowBlock> read(std::size_t number, Job &job) override
    {
        for (;; job.checkpoint()) {
            if (const std::optional<Location> location = locate(number))
                return RowBlock{fetch(location->key, number).bytes, location->firstRow};
            const std::scoped_lock lock(m_frontierMutex);
            const Extent known = extent();
            if (number < known.blocks)
                continue;
            if (known.whole)
                return std::nullopt;
            Fetched next = fetch(m_nextId, known.blocks);
            add(next.rows, next.bytes.size(), m_nextId, !next.nextId);
            m_nextId = next.nextId.value_or(0);
            if (number == known.blocks && next.rows > 0)
                return RowBlock{std::move(next.bytes), known.rows};
        }
    }

private:
    struct Reader
    {
        std::unique_ptr<Connection> connection;
        Statement rows;
    };

    struct Fetched
    {
        Bytes bytes;
        std::size_t rows = 0;
        std::optional<std::int64_t> nextId;
    };

    Reader takeReader()
    {
        if (const std::scoped_lock lock(m_idleMutex); !m_idle.empty()) {
            Reader reader = std::move(m_idle.back());
            m_idle.pop_back();
            return reader;
        }
        Reader reader{m_database->connect(), nullptr};
        reader.rows = reader.connection->prepare(m_sql);
        return reader;
    }

    Fetched fetch(std::int64_t firstId, std::size_t number)
    {
        Reader reader = takeReader();
        const int width = int(columns().size());
        Fetched fetched;
        sqlite3_bind_int64(reader.rows.get(), 1, firstId);
        for (; reader.connection->step(reader.rows); ++fetched.rows) {
            if (isFull(fetched.bytes, fetched.rows, number)) {
                fetched.nextId = sqlite3_column_int64(reader.rows.get(), width);
                break;
            }
            appendRecord(reader.rows, width, fetched.bytes);
        }
        sqlite3_reset(reader.rows.get());
        if (m_database->version() != m_version) {
            throw Error({.file = m_database->name()},
                        tr("The database has changed since it was opened."),
                        tr("Open it again. To read it while it is being written to, use a query."));
        }
        const std::scoped_lock lock(m_idleMutex);
        m_idle.push_back(std::move(reader));
        return fetched;
    }

    std::shared_ptr<const Database> m_database;
    QString m_sql;
    QByteArray m_version;
    std::uint64_t m_expectedRows = 0;
    std::mutex m_idleMutex;
    std::vector<Reader> m_idle;
    std::mutex m_frontierMutex;
    std::int64_t m_nextId = INT64_MIN;
};

} // namespace

std::unique_ptr<RowBlocks> tableBlocks(std::shared_ptr<const Database> database,
                                       const DeclaredTable &table)
{
    // A column may have taken any of the row id's three names.
    QStringList names{"rowid", "_rowid_", "oid"};
    for (const DeclaredColumn &column : table.columns)
        names.removeAll(column.name.toLower());
    if (!table.hasRowIds || names.isEmpty())
        return nullptr;
    return std::make_unique<TableBlocks>(std::move(database), table.name, names.front());
}

} // namespace riffle::sqlite
