#include "cluster/exchange.h"

#include "steps/spill/row_hash.h"
#include "steps/spill/scatter.h"
#include "steps/spill/sized_records.h"
#include "steps/spill/sorted_entries.h"
#include "storage/output_file.h"
#include "storage/whole_file.h"

#include <QtEndian>

namespace riffle {

namespace {

struct ParcelLabel
{
    quint32_le piece;
    quint32_le size;
};

void readFully(File &input, std::span<char> out, Job &job)
{
    while (!out.empty()) {
        job.checkpoint();
        const std::optional<std::size_t> size = input.readSome(out);
        if (size == 0)
            throw Error({}, tr("The rows for this task ended before all had come."));
        out = out.subspan(size.value_or(0));
    }
}

/// False at the end of the delivery.
bool readParcel(File &input, Bytes &parcel, Job &job)
{
    ParcelLabel label{};
    readFully(input, {reinterpret_cast<char *>(&label), sizeof label}, job);
    parcel.resize(label.size);
    readFully(input, parcel, job);
    return !parcel.empty();
}

SortedEntries sortedParcels(std::size_t pieces, Job &job)
{
    File input = File::openToRead(QStringLiteral("-"));
    Scatter scatter(job, {});
    for (Bytes parcel; readParcel(input, parcel, job);) {
        Scatter::Writer writer = scatter.writer(0);
        forEachEntry(asText(parcel), [&](const Entry &entry) {
            // What overflows is the number of the piece, and the rest is the key's place in it.
            const std::uint64_t place = ((entry.key >> 32) * pieces) << 32;
            writer.add(scatter.bucketOfHash(place), entry.key, entry.payload);
        });
    }
    return SortedEntries(scatter.finish());
}

class ReceivedRows final : public StepSource
{
public:
    ReceivedRows(std::shared_ptr<Source> sent, File file, std::vector<SizedRecords> blocks)
        : StepSource(std::move(sent))
        , m_file(std::move(file))
        , m_blocks(std::move(blocks))
    {
    }

    std::uint64_t estimatedBytes() const override
    {
        return m_blocks.empty() ? 0 : m_blocks.back().offset + m_blocks.back().bytes;
    }
    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return input().unpack(records);
    }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        scanSizedRecords(
            *this, m_blocks, job, scan, visit, [&](const SizedRecords &block, Bytes &bytes) {
                if (m_file.readAt(block.offset, bytes) < block.bytes)
                    throw Error({.file = m_file.name()}, tr("It was cut short during the run."));
            });
    }

private:
    File m_file;
    std::vector<SizedRecords> m_blocks;
};

} // namespace

void sendParcels(Piece &piece, Seed seed, std::size_t pieces, Job &job)
{
    const RowHash keyOf(seed);
    Scatter scatter(job, {.bytes = piece.estimatedBytes(), .buckets = pieces});
    std::vector<Column> scratch(job.threads());
    piece.scan(job, {}, [&](const Batch &batch, std::size_t worker) {
        const Records records = batch.records(scratch[worker]);
        Scatter::Writer writer = scatter.writer(worker);
        for (std::size_t row = 0; row < records.size(); ++row) {
            const std::uint64_t key = keyOf(batch.firstRow + row);
            writer.add(scatter.bucketOfHash(key), key, records[row]);
        }
        return Commit();
    });

    File output = File::openToWrite(QStringLiteral("-"));
    const std::vector<Partition> partitions = scatter.finish();
    Bytes buffer;
    for (std::size_t to = 0; to < pieces; ++to) {
        for (PageReader pages(partitions[to]); pages.nextSize() > 0; buffer.clear()) {
            job.checkpoint();
            const std::string_view page = pages.next(buffer);
            output.write(
                bytesOf(ParcelLabel{quint32_le(quint32(to)), quint32_le(quint32(page.size()))}));
            output.write(page);
        }
    }
}

std::uint64_t receiveParcels(const Rounds &rounds, Job &job)
{
    const ClusterPlan &plan = rounds.plan();
    SortedEntries entries = sortedParcels(plan.pieces(), job);
    OutputFile file(plan.pathOf("rows", rounds.current(), *rounds.piece()), true);
    std::vector<SizedRecords> blocks;
    entries.scan(job, {}, [&](EntryBatch &batch, std::size_t) -> Commit {
        const auto bytes = std::make_shared<Bytes>();
        for (const std::string_view record : batch.payloads)
            bytes->append(bytesOf(std::uint32_t(record.size())));
        for (const std::string_view record : batch.payloads)
            bytes->append(record);
        return [&, bytes, firstRow = batch.firstRow, rows = batch.payloads.size()] {
            blocks.push_back({firstRow, rows, file.size(), bytes->size()});
            file.write(asText(*bytes));
        };
    });
    file.commit();
    writeWhole(plan.pathOf("blocks", rounds.current(), *rounds.piece()), ValueBytes::of(blocks));
    return entries.rows();
}

std::size_t latestExchange(const Rounds &rounds)
{
    std::size_t round = rounds.current() - 1;
    while (round > 0 && !QFile::exists(rounds.plan().pathOf("rows", round, *rounds.piece())))
        --round;
    return round;
}

std::shared_ptr<Source> receivedRows(std::shared_ptr<Source> sent, const Rounds &rounds,
                                     std::optional<std::size_t> round)
{
    if (!round)
        return std::make_shared<ReceivedRows>(std::move(sent), File(), std::vector<SizedRecords>());
    const auto pathOf = [&](const char *kind) {
        return rounds.plan().pathOf(kind, *round, *rounds.piece());
    };
    return std::make_shared<ReceivedRows>(
        std::move(sent), File::openToRead(pathOf("rows")),
        ValueBytes::read<std::vector<SizedRecords>>(readWhole(pathOf("blocks"))));
}

} // namespace riffle
