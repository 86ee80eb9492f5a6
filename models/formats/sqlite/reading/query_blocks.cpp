#include "formats/sqlite/reading/cells.h"
#include "formats/sqlite/reading/row_blocks.h"
#include "storage/spill_file.h"

#include <sqlite3.h>

#include <thread>

namespace riffle::sqlite {

namespace {

/// The statement runs on a thread of its own, because a job that is cancelled must not take it
/// down: other jobs may want its rows. It rests whenever none does.
class QueryBlocks final : public RowBlocks
{
public:
    QueryBlocks(std::shared_ptr<const Database> database, const QString &sql, bool byUser)
        : m_database(std::move(database))
        , m_connection(m_database->connect())
        , m_statement(byUser ? m_connection->prepareQuery(sql) : m_connection->prepare(sql))
    {
        takeColumns(m_statement);
        m_connection->watch([this] { awaitDemand(); });
        m_thread = std::jthread([this] { run(); });
    }

    ~QueryBlocks() override
    {
        announce([this] { m_closing = true; });
    }

    std::optional<RowBlock> read(std::size_t number, Job &job) override
    {
        while (!awaitBlock(number))
            job.checkpoint();
        const std::optional<Location> location = locate(number);
        if (!location)
            return std::nullopt;
        if (number == 0)
            return RowBlock{m_firstBlock};
        RowBlock block{Bytes(location->size), location->firstRow};
        m_spill->readAt(std::uint64_t(location->key), block.bytes);
        return block;
    }

private:
    template<typename Change>
    void announce(Change change)
    {
        const std::scoped_lock lock(m_mutex);
        change();
        m_changed.notify_all();
    }

    /// False when the block, or the end, has not come within a moment.
    bool awaitBlock(std::size_t number)
    {
        const auto decided = [&] { return number < extent().blocks || extent().whole; };
        std::unique_lock lock(m_mutex);
        m_lastAsked = std::chrono::steady_clock::now();
        m_wanted = std::max(m_wanted, number + 1 + blocksAhead);
        m_changed.notify_all();
        m_changed.wait_for(lock, moment, [&] { return decided() || m_failure; });
        if (!decided() && m_failure)
            std::rethrow_exception(m_failure);
        return decided();
    }

    void awaitDemand()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] {
            const bool asked = std::chrono::steady_clock::now() < m_lastAsked + 2 * moment;
            return m_closing || (asked && extent().blocks < m_wanted);
        });
        if (m_closing)
            throw Cancelled();
    }

    void run()
    {
        try {
            while (!extent().whole) {
                awaitDemand();
                makeBlock();
            }
        } catch (...) {
            announce([this] { m_failure = std::current_exception(); });
        }
        m_statement.reset();
        m_connection.reset();
    }

    void makeBlock()
    {
        const std::size_t number = extent().blocks;
        RecordWriter writer(std::size_t(columns().size()));
        std::vector<sqlite3_value *> row(std::size_t(columns().size()));
        const auto hasRoom = [&] {
            return writer.size() < fullBytes && writer.records() < fullRows(number);
        };
        while (hasRoom() && m_connection->step(m_statement)) {
            for (std::size_t column = 0; column < row.size(); ++column)
                row[column] = sqlite3_column_value(m_statement.get(), int(column));
            writer.add(row);
        }
        const bool last = hasRoom();
        const std::size_t rows = writer.records();
        const Bytes bytes = writer.take();
        if (number == 0)
            m_firstBlock = bytes;
        if (number == 1)
            m_spill.emplace();
        const std::uint64_t offset = number == 0 ? 0 : m_spill->append(asText(bytes));
        announce([&] { add(rows, bytes.size(), std::int64_t(offset), last); });
    }

    static constexpr std::size_t blocksAhead = 2;
    static constexpr std::chrono::milliseconds moment{50};

    std::shared_ptr<const Database> m_database;
    std::unique_ptr<Connection> m_connection;
    Statement m_statement;
    Bytes m_firstBlock; ///< In memory, so that a small result needs no disk.
    std::optional<SpillFile> m_spill;

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::size_t m_wanted = 0;
    std::chrono::steady_clock::time_point m_lastAsked;
    bool m_closing = false;
    std::exception_ptr m_failure;
    std::jthread m_thread; ///< Last, so that it ends before the rest goes.
};

} // namespace

std::unique_ptr<RowBlocks> queryBlocks(std::shared_ptr<const Database> database, const QString &sql,
                                       bool byUser)
{
    return std::make_unique<QueryBlocks>(std::move(database), sql, byUser);
}

} // namespace riffle::sqlite
