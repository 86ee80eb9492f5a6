#include "steps/order/keyed_scatter.h"

namespace riffle {

void scatterKeyedRows(Source &source, const std::vector<std::size_t> &columns, KeyOrder order,
                      Scatter &scatter, Job &job, Carried carried)
{
    struct Scratch
    {
        std::vector<Column> cells;
        Column records;
        RowKeys keys;
    };
    const auto entryKeyOf = order == KeyOrder::None ? hashOfKey : leadingBitsOfKey;
    std::vector<Scratch> scratches(job.threads());
    source.scan(job, {.bytesPerWorker = 2 * MiB}, [&](const Batch &batch, std::size_t worker) {
        Scratch &scratch = scratches[worker];
        scratch.cells.resize(columns.size());
        std::vector<KeyPart> parts;
        for (std::size_t i = 0; i < columns.size(); ++i)
            parts.push_back(
                {&batch.values(columns[i], scratch.cells[i]), order == KeyOrder::Descending});
        if (order == KeyOrder::None)
            scratch.keys.encodeUnordered(parts, batch.rows());
        else
            scratch.keys.encode(parts, batch.rows());

        const Records records =
            carried == Carried::Records ? batch.records(scratch.records) : Records();
        Scatter::Writer writer = scatter.writer(worker);
        for (std::size_t row = 0; row < batch.rows(); ++row) {
            const std::uint64_t key = entryKeyOf(scratch.keys[row]);
            KeyedRow::pack(
                scratch.keys[row], batch.firstRow + row,
                records.empty() ? std::string_view("") : records[row],
                [&](auto... pieces) { writer.add(scatter.bucketOfHash(key), key, pieces...); });
        }
        return Commit();
    });
}

} // namespace riffle
