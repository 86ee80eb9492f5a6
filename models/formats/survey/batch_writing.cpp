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

Visitor encodingInto(StreamOutput &output, std::uint64_t &rows,
                     std::function<void(const Batch &, std::size_t worker, Bytes &)> encode)
{
    return [&output, &rows, encode = std::move(encode)](const Batch &batch, std::size_t worker) {
        const auto bytes = std::make_shared<Bytes>();
        encode(batch, worker, *bytes);
        return [&output, &rows, bytes, count = batch.rows()] {
            output.write(asText(*bytes));
            rows += count;
        };
    };
}

std::uint64_t writeBatches(Source &source, const Schema &schema, StreamOutput &output, Job &job,
                           Cells cells,
                           const std::function<void(const WholeBatch &, Bytes &)> &encode)
{
    constexpr std::size_t bytesPerWorker = 8 * MiB;
    job.beginStage(tr("Writing"));
    std::vector<std::vector<Column>> scratch(job.threads());
    std::vector<std::vector<SpelledNumbers>> numbers(job.threads());
    std::uint64_t rows = 0;
    const auto encodeBatch = [&](const Batch &batch, std::size_t worker, Bytes &out) {
        requireSchema(batch, schema);
        std::vector<Column> &room = scratch[worker];
        room.resize(2 * schema.size());
        numbers[worker].resize(cells == Cells::Texts ? schema.size() : 0);
        WholeBatch whole{
            .firstRow = batch.firstRow, .rows = batch.rows(), .numbers = numbers[worker]};
        for (std::size_t column = 0; column < schema.size(); ++column) {
            whole.columns.push_back(&batch.values(column, room[2 * column]));
            if (cells == Cells::Values)
                continue;
            if (isNumeric(schema[column].type))
                numbers[worker][column].load(batch, column, whole[column]);
            whole.spellings.push_back(
                schema[column].sparse ? &batch.texts(column, room[2 * column + 1]) : nullptr);
        }
        encode(whole, out);
    };
    source.scan(job, {.bytesPerWorker = bytesPerWorker}, encodingInto(output, rows, encodeBatch));
    return rows;
}

} // namespace riffle
