#include "core/wording.h"
#include "formats/sqlite/reading/cells.h"
#include "formats/sqlite/reading/row_blocks.h"
#include "formats/sqlite/reading/rows_ahead.h"

#include <sqlite3.h>

namespace riffle::sqlite {

namespace {

class TableBlocks final : public RowBlocks
{
public:
    TableBlocks(std::shared_ptr<const Database> database, const QString &table,
                const QString &rowId)
        : m_database(std::move(database))
        , m_sql(QStringLiteral("SELECT *, %2 FROM %1 WHERE %2 BETWEEN ? AND ? ORDER BY %2")
                    .arg(identifier(table), rowId))
        , m_version(m_database->version())
    {
        Reader reader = takeReader();
        takeColumns(reader.rows, sqlite3_column_count(reader.rows.get()) - 1);
        const QString span = QStringLiteral("SELECT high, high - low + 1 FROM (SELECT "
                                            "(SELECT max(%2) FROM %1) AS high, "
                                            "(SELECT min(%2) FROM %1) AS low)");
        const QStringList ids = reader.connection->run(span.arg(identifier(table), rowId))[0];
        m_lastId = ids[0].toLongLong();
        m_expectedRows = ids[1].toULongLong();
        // Row ids with wide gaps say nothing about the number of rows.
        if (m_expectedRows > m_database->size() / 4)
            m_expectedRows = 0;
        m_idle.push_back(std::move(reader));
    }

    std::uint64_t expectedRows() const override { return m_expectedRows; }
    bool help() override { return m_ahead.help(); }

    std::optional<RowBlock> read(std::size_t number, Job &job) override
    {
        for (;; job.checkpoint()) {
            if (const std::optional<Location> location = locate(number))
                return RowBlock{fetch(location->key, INT64_MAX, number).bytes, location->firstRow};
            const std::scoped_lock lock(m_frontierMutex);
            const Extent known = extent();
            if (number < known.blocks)
                continue;
            if (known.whole)
                return std::nullopt;
            NextBlock next = nextBlock(known, job);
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

    struct NextBlock
    {
        Bytes bytes;
        std::size_t rows = 0;
        std::optional<std::int64_t> nextId;
    };

    /// Where a block ends is known only once it is read. So that several connections can work
    /// nonetheless, the blocks of a long table without wide gaps are cut from rows fetched ahead.
    NextBlock nextBlock(const Extent &known, Job &job)
    {
        constexpr std::size_t blocksBeforeFetchingAhead = 8;
        if (m_expectedRows == 0 || known.blocks < blocksBeforeFetchingAhead) {
            FetchedRows fetched = fetch(m_nextId, INT64_MAX, known.blocks);
            return {std::move(fetched.bytes), fetched.ids.size(), fetched.nextId};
        }
        // After a failure, the next call starts afresh.
        if (!std::exchange(m_isAheadAtNextId, false))
            m_ahead.begin(m_nextId, m_lastId);
        const std::uint64_t bytesPerRow = known.bytes / known.rows;
        NextBlock block;
        block.bytes.reserve(fullBytes + 2 * bytesPerRow);
        while ((block.nextId = m_ahead.nextId(bytesPerRow, job))
               && !isFull(block.bytes, block.rows, known.blocks))
            block.rows += m_ahead.appendNext(block.bytes, fullBytes - block.bytes.size(),
                                             fullRows(known.blocks) - block.rows);
        m_isAheadAtNextId = true;
        return block;
    }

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

    /// As many of those rows as fill the block of that number.
    FetchedRows fetch(std::int64_t firstId, std::int64_t lastId, std::size_t number)
    {
        Reader reader = takeReader();
        const int width = int(columns().size());
        FetchedRows fetched;
        fetched.bytes.reserve(fullBytes);
        sqlite3_bind_int64(reader.rows.get(), 1, firstId);
        sqlite3_bind_int64(reader.rows.get(), 2, lastId);
        while (reader.connection->step(reader.rows)) {
            const std::int64_t id = sqlite3_column_int64(reader.rows.get(), width);
            if (isFull(fetched.bytes, fetched.ids.size(), number)) {
                fetched.nextId = id;
                break;
            }
            fetched.ids.append(id);
            appendRecord(reader.rows, width, fetched.bytes);
            fetched.ends.append(fetched.bytes.size());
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
    std::int64_t m_lastId = 0;
    RowsAhead m_ahead{
        [this](std::int64_t first, std::int64_t last) { return fetch(first, last, SIZE_MAX); }};
    bool m_isAheadAtNextId = false;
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
