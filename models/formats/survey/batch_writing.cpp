#include "formats/survey/batch_writing.h"

#include "core/wording.h"

namespace riffle {

std::size_t WholeBatch::textBytes() const
{
    std::size_t bytes = 0;
    for (const Column *column : columns) {
        for (const std::string_view text : column->texts)
            bytes += text.size();
    }
    return bytes;
}

void requireSchema(const Batch &batch, const Schema &schema)
{
    const auto alike = [](const Field &a, const Field &b) {
        return a.type == b.type && a.shape == b.shape;
    };
    if (!std::ranges::equal(batch.schema().fields, schema.fields, alike))
        throw GuessRevised();
}

std::uint64_t writeBatches(Source &source, const Schema &schema, StreamOutput &output, Job &job,
                           const std::function<void(const WholeBatch &, Bytes &)> &encode)
{
    constexpr std::size_t bytesPerWorker = 8 * MiB;
    job.beginStage(tr("Writing"));
    std::vector<std::vector<Column>> scratch(job.threads());
    std::uint64_t rows = 0;
    const auto encodeBatch = [&](const Batch &batch, std::size_t worker) -> Commit {
        requireSchema(batch, schema);
        scratch[worker].resize(schema.size());
        WholeBatch whole{batch.firstRow, batch.rows()};
        for (std::size_t column = 0; column < schema.size(); ++column)
            whole.columns.push_back(&batch.values(column, scratch[worker][column]));
        const auto bytes = std::make_shared<Bytes>();
        encode(whole, *bytes);
        return [&, bytes, count = batch.rows()] {
            output.write(asText(*bytes));
            rows += count;
        };
    };
    source.scan(job, {.bytesPerWorker = bytesPerWorker}, encodeBatch);
    return rows;
}

} // namespace riffle
