#include "recipe/batches/block_mixer.h"

#include "steps/spill/row_hash.h"

#include <numeric>

namespace riffle {

namespace {

/// Fisher and Yates's shuffle. The standard library's differs from one to the next.
template<typename Item>
void permute(std::span<Item> items, const RowHash &random, std::uint64_t &draws)
{
    for (std::size_t left = items.size(); left > 1; --left)
        std::swap(items[left - 1], items[random(draws++) % left]);
}

void appendRecords(Source &table, std::uint64_t from, std::uint64_t until, Job &job, Column &out)
{
    table.scan(job, {.from = from, .until = until}, [&](const Batch &batch, std::size_t) {
        const std::uint64_t first = std::max(from, batch.firstRow);
        const std::uint64_t end = std::min(until, batch.firstRow + batch.rows());
        Column scratch;
        const auto wanted = std::make_shared<Column>();
        const Records records = batch.records(scratch);
        for (std::uint64_t row = first; row < end; ++row)
            wanted->appendText(records[row - batch.firstRow]);
        return [&out, wanted] { out.append(*wanted, 0, wanted->size()); };
    });
}

} // namespace

void mixBlocks(Source &table, std::uint64_t bytesPerRow, Seed seed, Job &job,
               const std::function<void(Records)> &take)
{
    constexpr std::size_t blocksAtOnce = 16;
    const Reservation memory(blocksAtOnce * MiB, blocksAtOnce * MiB);
    const std::uint64_t blockRows = MiB / (bytesPerRow + sizeof(std::string_view)) + 1;
    std::vector<std::uint64_t> blocks((*table.rowCount() + blockRows - 1) / blockRows);
    std::iota(blocks.begin(), blocks.end(), 0);
    const RowHash random(seed);
    std::uint64_t draws = 0;
    permute(std::span(blocks), random, draws);

    Column records;
    for (std::size_t first = 0; first < blocks.size(); first += blocksAtOnce) {
        records.reset(Type::Text);
        for (std::size_t i = first; i < std::min(first + blocksAtOnce, blocks.size()); ++i)
            appendRecords(table, blocks[i] * blockRows, (blocks[i] + 1) * blockRows, job, records);
        permute(std::span(records.texts), random, draws);
        take(records.texts);
    }
}

} // namespace riffle
