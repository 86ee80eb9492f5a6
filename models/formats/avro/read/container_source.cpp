#include "formats/avro/read/avro_sources.h"
#include "formats/avro/read/container.h"
#include "formats/avro/read/record_decoder.h"

namespace riffle::avro {

namespace {

class DecodedBatch final : public Batch
{
public:
    DecodedBatch(std::shared_ptr<const Schema> schema, const RecordDecoder &decoder)
        : Batch(std::move(schema), decoder.rows())
        , m_columns(decoder.columns())
    {
    }

    const Column &values(std::size_t column, Column &) const override { return m_columns[column]; }

private:
    std::span<const Column> m_columns;
};

Error unreadable(const Input &input, std::uint64_t row, const Malformed &fault)
{
    return {{.file = input.displayName(), .row = row},
            fault.cause,
            tr("Copy or download the file again, or have it written anew.")};
}

/// What one worker keeps from piece to piece.
struct Workbench
{
    RecordDecoder decoder;
    std::unique_ptr<Unpacker> unpacker;
    Piece piece{};
    Bytes spare{};
    Evidence evidence{};

    void decode(const Input &input, const Evidence &known)
    {
        evidence = known;
        decoder.begin(piece.rows, evidence);
        try {
            if (piece.packed)
                piece.unpack(*unpacker, spare);
            std::string_view bytes = asText(piece.bytes);
            for (const Piece::Part &part : piece.parts) {
                decoder.decode(bytes.substr(0, part.bytes), part.records);
                bytes.remove_prefix(part.bytes);
            }
        } catch (const Malformed &fault) {
            throw unreadable(input, piece.firstRow + decoder.rows() + 1, fault);
        }
    }
};

class ContainerSource final : public GuessedSource
{
public:
    ContainerSource(const std::shared_ptr<Input> &input, Job &job)
        : GuessedSource(input)
        , m_header(*input, job)
        , m_index{{m_header.size, 0}}
    {
        const RecordLayout first = layout({});
        m_batchRows = std::max<std::size_t>(1, 500'000 / first.cellsPerRow());
        guessFromFirstRows(job, first.evidenceSize());
    }

    QString format() const override { return QStringLiteral("avro"); }
    QList<Note> notes() const override { return layout(guess().evidence).notes(); }

    std::optional<std::uint64_t> rowCount() const override
    {
        const std::scoped_lock lock(m_mutex);
        return m_endSeen ? std::optional(m_reachableRows) : std::nullopt;
    }

    std::uint64_t reachableRows() const override
    {
        const std::scoped_lock lock(m_mutex);
        return m_reachableRows;
    }

private:
    RecordLayout layout(const Evidence &evidence) const
    {
        return RecordLayout(m_header.schema->root(), evidence);
    }

    Schema schemaFor(const Evidence &evidence) const override { return layout(evidence).schema(); }

    void read(Job &job, const Scan &scan, const Guess &guess, const Reader &reader) override
    {
        constexpr std::size_t bytesPerWorker = 12 * MiB;
        const auto decodings = std::make_shared<const RecordLayout>(layout(guess.evidence));
        PieceReader pieces(*input(), job, m_header, positionBefore(scan.from), m_batchRows);
        Relay reading;
        Workers workers(job, scan.bytesPerWorker + bytesPerWorker);
        std::vector<std::optional<Workbench>> benches(workers.count());
        workers.run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
            Relay::Turn turn(reading, index);
            std::optional<Workbench> &bench = benches[worker];
            if (!bench)
                bench.emplace(Workbench{RecordDecoder(decodings), makeUnpacker(m_header.codec)});
            if (!turn.wait() || pieces.row() >= scan.until || !readPiece(pieces, bench->piece))
                return std::nullopt;
            job.report(pieces.offset(), input()->estimatedSize());
            turn.pass();

            if (bench->piece.firstRow + bench->piece.rows < scan.from)
                return Commit();
            bench->decode(*input(), guess.evidence);
            DecodedBatch batch(guess.schema, bench->decoder);
            batch.firstRow = bench->piece.firstRow;
            return batch.rows() > 0 ? reader(batch, bench->evidence, worker) : Commit();
        });
    }

    /// Notes where pieces start, so that a later scan can begin near any row.
    bool readPiece(PieceReader &pieces, Piece &piece)
    {
        bool found = false;
        try {
            found = pieces.next(piece);
        } catch (const Malformed &fault) {
            throw unreadable(*input(), pieces.row() + 1, fault);
        }
        const std::scoped_lock lock(m_mutex);
        m_endSeen |= !found;
        m_reachableRows = std::max(m_reachableRows, pieces.row());
        if (found && piece.start && piece.start->offset >= m_index.back().offset + MiB)
            m_index.push_back(*piece.start);
        return found;
    }

    BlockPosition positionBefore(std::uint64_t row) const
    {
        const std::scoped_lock lock(m_mutex);
        return *(std::ranges::upper_bound(m_index, row, {}, &BlockPosition::row) - 1);
    }

    const ContainerHeader m_header;
    std::size_t m_batchRows = 1;
    mutable std::mutex m_mutex;
    std::vector<BlockPosition> m_index;
    std::uint64_t m_reachableRows = 0;
    bool m_endSeen = false;
};

} // namespace

std::shared_ptr<Source> openContainer(const std::shared_ptr<Input> &input, Job &job)
{
    try {
        return std::make_shared<ContainerSource>(input, job);
    } catch (const Malformed &fault) {
        throw unreadable(*input, 0, fault);
    }
}

} // namespace riffle::avro
