#include "formats/survey/batch_writing.h"

#include "core/value_text.h"
#include "core/wording.h"
#include "formats/declared/declared_number.h"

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

char *WholeBatch::putNumber(std::size_t column, std::size_t row, char *out) const
{
    const Column &cells = *columns[column];
    const bool real = cells.type == Type::Real;
    const std::string_view text = spellings[column]->texts[row];
    if (text.size() <= longestValueText
        && (real ? declaredReal(text) == cells.reals[row]
                 : declaredInteger(text) == cells.integers[row]))
        return std::ranges::copy(text, out).out;
    return real ? formatReal(cells.reals[row], out)
                : formatInteger(cells.integers[row], cells.type, out);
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
                           Cells cells,
                           const std::function<void(const WholeBatch &, Bytes &)> &encode)
{
    constexpr std::size_t bytesPerWorker = 8 * MiB;
    job.beginStage(tr("Writing"));
    std::vector<std::vector<Column>> scratch(job.threads());
    std::uint64_t rows = 0;
    const auto encodeBatch = [&](const Batch &batch, std::size_t worker) -> Commit {
        requireSchema(batch, schema);
        std::vector<Column> &room = scratch[worker];
        room.resize(2 * schema.size());
        WholeBatch whole{batch.firstRow, batch.rows()};
        for (std::size_t column = 0; column < schema.size(); ++column) {
            const bool spelled =
                cells == Cells::Texts && (isNumeric(schema[column].type) || schema[column].sparse);
            whole.columns.push_back(&batch.values(column, room[2 * column]));
            whole.spellings.push_back(spelled ? &batch.texts(column, room[2 * column + 1])
                                              : nullptr);
        }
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
