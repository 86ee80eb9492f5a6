#include "fuzz/targets/reading.h"

#include "core/value_text.h"

#include <stdexcept>

namespace riffle::fuzz {

namespace {

constexpr std::uint64_t mostCells = 200'000;

bool areAlike(const Column &one, const Column &other)
{
    return std::ranges::equal(one.missing, other.missing)
           && std::ranges::equal(one.texts, other.texts);
}

Column spelledValues(const Batch &batch, std::size_t column)
{
    Column scratch;
    Column spelled;
    formatValues(batch.values(column, scratch), batch.schema()[column], spelled);
    require(spelled.size() == batch.rows(), "A column is not as long as its batch");
    Column owned;
    owned.append(spelled, 0, spelled.size());
    return owned;
}

void readBatch(const Source &source, const Batch &batch)
{
    Column packed;
    const std::unique_ptr<Batch> moved = source.unpack(batch.records(packed));
    for (std::size_t column = 0; column < batch.schema().size(); ++column) {
        require(areAlike(spelledValues(batch, column), spelledValues(*moved, column)),
                "Moving rows changes their values");
        Column scratch;
        require(batch.texts(column, scratch).size() == batch.rows(),
                "A column's texts are not as many as its rows");
    }
}

std::uint64_t scanAll(Source &source, Job &job)
{
    std::uint64_t rows = 0;
    source.scan(job, {}, [&](const Batch &batch, std::size_t) -> Commit {
        require(batch.firstRow == rows, "A batch does not start where the last one ended");
        rows += batch.rows();
        if (rows > mostCells / (batch.schema().size() + 1))
            throw Cancelled();
        readBatch(source, batch);
        return {};
    });
    return rows;
}

} // namespace

void require(bool holds, const char *finding)
{
    if (!holds)
        throw std::logic_error(finding);
}

void readEverything(Source &source)
{
    Job job(1);
    fetchRows(source, job, 1, 3, Cells::Values);
    try {
        const std::uint64_t rows = withRestart([&] { return scanAll(source, job); });
        require(source.rowCount() == rows, "The row count is not that of the scan");
    } catch (const Cancelled &) {
        return;
    }
    source.notes();
    source.detectedOptions();
    source.listBadRows([](const BadRow &) {});
}

} // namespace riffle::fuzz
