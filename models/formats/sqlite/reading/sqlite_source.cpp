#include "formats/sqlite/reading/sqlite_source.h"

#include "core/wording.h"
#include "formats/opening/member_names.h"
#include "formats/sqlite/reading/cells.h"
#include "formats/sqlite/reading/row_blocks.h"

namespace riffle::sqlite {

namespace {

/// The columns' types, and the values that they rest on.
struct Typing
{
    QList<DeclaredColumn> declared;
    std::vector<Holdings> holdings;
    std::shared_ptr<const Schema> schema{};
    bool settled = false;

    static std::shared_ptr<const Typing> of(const QList<DeclaredColumn> &declared,
                                            std::vector<Holdings> holdings, bool settled)
    {
        QStringList names;
        for (const DeclaredColumn &column : declared)
            names << column.name;
        names = uniqueNames(names);
        auto schema = std::make_shared<Schema>();
        for (qsizetype i = 0; i < names.size(); ++i)
            schema->fields.push_back({names[i], holdings[std::size_t(i)].type(declared[i].type)});
        return std::make_shared<Typing>(Typing{declared, std::move(holdings), schema, settled});
    }
};

class RecordBatch final : public Batch
{
public:
    /// `refuted` is set by a value that contradicts the typing; without it such values pass.
    RecordBatch(std::shared_ptr<const Typing> typing, Records records, std::atomic<bool> *refuted)
        : Batch(typing->schema, records.size())
        , m_typing(std::move(typing))
        , m_records(records)
        , m_refuted(m_typing->settled ? nullptr : refuted)
    {
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        const Type type = schema()[column].type;
        const Holdings holdings =
            storeCells(cellsOf(column), type, m_typing->holdings[column], scratch);
        if (m_refuted && holdings.type(m_typing->declared[qsizetype(column)].type) != type) {
            *m_refuted = true;
            throw GuessRevised();
        }
        return scratch;
    }
    const Column &texts(std::size_t column, Column &scratch) const override
    {
        storeCells(cellsOf(column), Type::Text, {}, scratch);
        return scratch;
    }
    Records records(Column &) const override { return m_records; }

    /// Of this batch together with the typing's own.
    Holdings holdingsOf(std::size_t column) const
    {
        Holdings holdings = m_typing->holdings[column];
        for (const char *cell : cellsOf(column))
            holdings.add(Cell::take(cell));
        return holdings;
    }

private:
    std::span<const char *const> cellsOf(std::size_t column) const
    {
        if (m_cells.empty()) {
            m_cells.resize(rows() * schema().size());
            for (std::size_t row = 0; row < rows(); ++row) {
                const char *at = m_records[row].data();
                for (std::size_t i = row; i < m_cells.size(); i += rows()) {
                    m_cells[i] = at;
                    Cell::take(at);
                }
            }
        }
        return {m_cells.data() + column * rows(), rows()};
    }

    std::shared_ptr<const Typing> m_typing;
    Records m_records;
    std::atomic<bool> *m_refuted;
    mutable Buffer<const char *> m_cells; ///< A column at a time.
};

/// Guesses types from the first block. After a contradiction, the next scan first surveys them all.
class SqliteSource final : public Source
{
public:
    SqliteSource(QString name, std::unique_ptr<RowBlocks> blocks, QByteArray fingerprint, Job &job)
        : m_name(std::move(name))
        , m_blocks(std::move(blocks))
        , m_fingerprint(std::move(fingerprint))
        , m_typing(Typing::of(m_blocks->columns(),
                              std::vector<Holdings>(std::size_t(m_blocks->columns().size())),
                              false))
    {
        survey(job, {.until = 1});
        if (const std::optional<RowBlock> first = m_blocks->read(0, job)) {
            const std::uint64_t rows = recordsIn(asText(first->bytes)).size();
            m_estimatedBytes = first->bytes.size() / rows * m_blocks->expectedRows();
        }
    }

    QString name() const override { return m_name; }
    QString format() const override { return QStringLiteral("sqlite"); }
    QByteArray fingerprint() const override { return m_fingerprint; }
    std::shared_ptr<const Schema> schema() const override { return typing()->schema; }
    std::uint64_t estimatedBytes() const override { return m_estimatedBytes; }
    std::uint64_t reachableRows() const override { return m_blocks->extent().rows; }
    std::optional<std::uint64_t> rowCount() const override
    {
        const RowBlocks::Extent extent = m_blocks->extent();
        return extent.whole ? std::optional(extent.rows) : std::nullopt;
    }

    void settle(Job &job) override
    {
        if (!typing()->settled)
            survey(job, {});
    }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        const std::shared_ptr<const Typing> guess = typing();
        if (m_refuted && !guess->settled && !scan.preview) {
            settle(job);
            throw GuessRevised();
        }
        visitBlocks(job, scan, guess, visit);
    }

    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return std::make_unique<RecordBatch>(typing(), records, &m_refuted);
    }

    QList<Note> notes() const override
    {
        const std::shared_ptr<const Typing> known = typing();
        QStringList binary;
        for (std::size_t i = 0; i < known->holdings.size(); ++i) {
            if (known->holdings[i].hasBinary())
                binary << (*known->schema)[i].name;
        }
        if (binary.isEmpty())
            return {};
        return {{tr("Blobs, and text that is not UTF-8, are read as hexadecimal text: %1.")
                     .arg(shortList(binary))}};
    }

private:
    std::shared_ptr<const Typing> typing() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_typing;
    }

    void survey(Job &job, const Scan &stretch)
    {
        const std::shared_ptr<const Typing> guess = typing();
        std::vector<Holdings> all = guess->holdings;
        std::uint64_t rows = 0;
        visitBlocks(job, stretch, guess, [&](const RecordBatch &batch, std::size_t) -> Commit {
            std::vector<Holdings> seen;
            for (std::size_t column = 0; column < all.size(); ++column)
                seen.push_back(batch.holdingsOf(column));
            return [&, seen, count = batch.rows()] {
                rows += count;
                for (std::size_t column = 0; column < all.size(); ++column)
                    all[column].merge(seen[column]);
            };
        });
        const std::scoped_lock lock(m_mutex);
        m_typing = Typing::of(guess->declared, std::move(all), rows == rowCount());
    }

    void visitBlocks(Job &job, const Scan &scan, const std::shared_ptr<const Typing> &guess,
                     const std::function<Commit(const RecordBatch &, std::size_t)> &visit)
    {
        constexpr std::size_t bytesPerReader = 6 * MiB;
        const std::size_t first = m_blocks->blockWith(scan.from);
        Relay relay;
        Workers(job, bytesPerReader + scan.bytesPerWorker)
            .run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
                const std::optional<RowBlock> block =
                    readInTurn(relay, index, first + index, scan.until, job);
                if (!block)
                    return std::nullopt;
                const std::vector<std::string_view> records = recordsIn(asText(block->bytes));
                RecordBatch batch(guess, records, scan.preview ? nullptr : &m_refuted);
                batch.firstRow = block->firstRow;
                report(batch.firstRow + batch.rows(), job);
                return batch.firstRow + batch.rows() > scan.from ? visit(batch, worker) : Commit();
            });
    }

    /// Known blocks are read side by side, and the others one after another.
    std::optional<RowBlock> readInTurn(Relay &relay, std::uint64_t index, std::size_t number,
                                       std::uint64_t until, Job &job)
    {
        Relay::Turn turn(relay, index);
        while (!turn.hasCome() && m_blocks->help()) {
        }
        if (!turn.wait() || until == 0 || number > m_blocks->blockWith(until - 1))
            return std::nullopt;
        const bool known = number < m_blocks->extent().blocks;
        if (known)
            turn.pass();
        std::optional<RowBlock> block = m_blocks->read(number, job);
        if (!known)
            turn.pass();
        return block;
    }

    void report(std::uint64_t row, Job &job) const
    {
        const RowBlocks::Extent known = m_blocks->extent();
        const std::uint64_t bytesPerRow = known.bytes / known.rows;
        job.report(row * bytesPerRow,
                   (known.whole ? known.rows : m_blocks->expectedRows()) * bytesPerRow);
    }

    QString m_name;
    std::unique_ptr<RowBlocks> m_blocks;
    QByteArray m_fingerprint;
    std::uint64_t m_estimatedBytes = 0;
    mutable std::mutex m_mutex;
    std::shared_ptr<const Typing> m_typing;
    mutable std::atomic<bool> m_refuted = false;
};

DeclaredTable tableCalled(const Database &database, const QString &name)
{
    QStringList names;
    for (const DeclaredTable &table : database.tables()) {
        if (table.name.compare(name, Qt::CaseInsensitive) == 0)
            return table;
        names << table.name;
    }
    if (names.isEmpty())
        throw Error({.file = database.name()}, tr("The database has no tables."));
    throw Error::wrongCall(tr("%1 has no table “%2”.").arg(database.name(), name),
                           tr("It holds %1.").arg(shortList(names)));
}

} // namespace

std::shared_ptr<Source> openTableOrQuery(Input &input, const ReadOptions &options, Job &job)
{
    const auto database = std::make_shared<const Database>(input, job);
    // Queries and views have no fingerprint, since they may ask for the time or a random number.
    if (!options.query.isEmpty())
        return std::make_shared<SqliteSource>(
            tr("query"), queryBlocks(database, options.query, true), QByteArray(), job);

    const DeclaredTable table = tableCalled(*database, options.member);
    std::unique_ptr<RowBlocks> blocks = tableBlocks(database, table);
    QByteArray fingerprint;
    if (blocks && !input.path().isEmpty())
        fingerprint = database->version() + '/' + table.name.toUtf8();
    if (!blocks)
        blocks = queryBlocks(database, "SELECT * FROM " + identifier(table.name), false);
    return std::make_shared<SqliteSource>(table.name, std::move(blocks), fingerprint, job);
}

} // namespace riffle::sqlite
