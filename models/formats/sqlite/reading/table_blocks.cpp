#include "core/wording.h"
#include "formats/sqlite/reading/row_blocks.h"
#include "formats/sqlite/reading/rows_ahead.h"

namespace riffle::sqlite {

namespace {

class TableBlocks final : public RowBlocks
{
public:
    TableBlocks(std::shared_ptr<const Database> database, const QString &table,
                const QString &rowId)
        : m_database(std::move(database))
        , m_table(table)
        , m_rowId(rowId)
        , m_version(m_database->version())
    {
        std::unique_ptr<Connection> connection = m_database->connect();
        takeColumns(connection->prepare("SELECT * FROM " + identifier(table)));
        const QString span = QStringLiteral("SELECT low, high, high - low + 1 FROM (SELECT "
                                            "(SELECT max(%2) FROM %1) AS high, "
                                            "(SELECT min(%2) FROM %1) AS low)");
        const QStringList ids = connection->run(span.arg(identifier(table), rowId))[0];
        m_ids = {ids[0].toLongLong(), ids[1].toLongLong()};
        m_nextId = m_ids.first;
        m_expectedRows = ids[2].toULongLong();
        // Row ids with wide gaps say nothing about the number of rows.
        if (m_expectedRows > m_database->size() / 4)
            m_expectedRows = 0;
        m_idle.push_back(std::make_unique<TableReader>(std::move(connection), table, rowId));
    }

    std::uint64_t expectedRows() const override { return m_expectedRows; }
    bool help() override { return m_ahead.help(); }

    std::optional<RowBlock> read(std::size_t number, Job &job) override
    {
        for (;; job.checkpoint()) {
            if (const std::optional<Location> location = locate(number)) {
                return RowBlock{fetch({location->key, m_ids.last}, location->size).bytes,
                                location->firstRow};
            }
            const std::scoped_lock lock(m_frontierMutex);
            const Extent known = extent();
            if (number < known.blocks)
                continue;
            if (known.whole)
                return std::nullopt;
            FetchedRows next = fetchNext(known);
            if (number == known.blocks && next.rows > 0)
                return RowBlock{std::move(next.bytes), known.rows};
        }
    }

private:
    /// Where a full block ends is known only once it is read. So that several connections can work
    /// nonetheless, the later blocks of a table without wide gaps are ranges of ids.
    FetchedRows fetchNext(const Extent &known)
    {
        constexpr std::size_t blocksBeforeFetchingAhead = 8;
        if (m_expectedRows > 0 && known.blocks >= blocksBeforeFetchingAhead) {
            FetchedRows next = m_ahead.next();
            add(next.rows, next.bytes.size(), next.ids.first, m_ahead.isAtEnd());
            return next;
        }
        FetchedRows next = fetch({m_nextId, m_ids.last}, fullBytes, fullRows(known.blocks));
        add(next.rows, next.bytes.size(), m_nextId, !next.nextId);
        m_nextId = next.nextId.value_or(0);
        if (next.nextId && m_expectedRows > 0 && known.blocks + 1 == blocksBeforeFetchingAhead)
            m_ahead.begin(next, m_ids.last);
        return next;
    }

    std::unique_ptr<TableReader> takeReader()
    {
        if (const std::scoped_lock lock(m_idleMutex); !m_idle.empty()) {
            std::unique_ptr<TableReader> reader = std::move(m_idle.back());
            m_idle.pop_back();
            return reader;
        }
        return std::make_unique<TableReader>(m_database->connect(), m_table, m_rowId);
    }

    FetchedRows fetch(IdRange ids, std::size_t room, std::size_t mostRows = SIZE_MAX)
    {
        std::unique_ptr<TableReader> reader = takeReader();
        FetchedRows fetched = reader->fetch(ids, room, mostRows);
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
    QString m_table;
    QString m_rowId;
    QByteArray m_version;
    std::uint64_t m_expectedRows = 0;
    std::mutex m_idleMutex;
    std::vector<std::unique_ptr<TableReader>> m_idle;
    std::mutex m_frontierMutex;
    IdRange m_ids{};
    std::int64_t m_nextId = 0; ///< Until m_ahead takes over.
    RowsAhead m_ahead{[this](IdRange ids) { return fetch(ids, fullBytes); }};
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
