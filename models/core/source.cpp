#include "core/source.h"

#include "core/packed_rows.h"

namespace riffle {

std::unique_ptr<Batch> Source::unpack(Records records) const
{
    return unpackValues(schema(), records);
}

std::uint64_t countRows(Source &source, Job &job)
{
    if (const auto known = source.rowCount())
        return *known;
    return withRestart([&] {
        std::atomic<std::uint64_t> rows = 0;
        source.scan(job, {}, [&](const Batch &batch, std::size_t) {
            rows += batch.rows();
            return Commit();
        });
        return rows.load();
    });
}

std::unique_ptr<StoredBatch> fetchRows(Source &source, Job &job, std::uint64_t first,
                                       std::size_t count, Cells cells)
{
    const auto emptyLike = [cells](Schema schema) {
        if (cells == Cells::Texts) {
            for (Field &field : schema.fields)
                field = {.name = field.name};
        }
        return std::make_unique<StoredBatch>(std::make_shared<Schema>(std::move(schema)));
    };
    const std::uint64_t until = first + std::min<std::uint64_t>(count, UINT64_MAX - 1 - first);

    // Another job may revise the schema meanwhile, so the batches' own is the one to go by.
    std::unique_ptr<StoredBatch> rows;
    const auto copyWanted = [&](const Batch &batch, std::size_t) -> Commit {
        const std::uint64_t begin = std::max(first, batch.firstRow);
        const std::uint64_t end = std::min(until, batch.firstRow + batch.rows());
        if (begin >= end)
            return {};
        const std::shared_ptr part = emptyLike(batch.schema());
        Column scratch;
        for (std::size_t i = 0; i < batch.schema().size(); ++i) {
            part->column(i).append(cells == Cells::Texts ? batch.texts(i, scratch)
                                                         : batch.values(i, scratch),
                                   begin - batch.firstRow, end - begin);
        }
        return [&, part] {
            if (!rows)
                rows = emptyLike(part->schema());
            for (std::size_t i = 0; i < part->schema().size(); ++i)
                rows->column(i).append(part->column(i), 0, part->column(i).size());
        };
    };
    source.scan(job, {.from = first, .until = until, .preview = true}, copyWanted);

    if (!rows)
        rows = emptyLike(*source.schema());
    rows->firstRow = first;
    rows->finish();
    return rows;
}

} // namespace riffle
