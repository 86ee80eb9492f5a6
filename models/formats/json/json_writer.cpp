#include "formats/json/json_writer.h"

#include "core/integer_text.h"
#include "core/value_text.h"
#include "core/wording.h"
#include "formats/json/json_batch.h"
#include "formats/survey/batch_writing.h"
#include "formats/text/json_string.h"
#include "formats/text/number_slots.h"
#include "formats/values/words.h"
#include "storage/stream_output.h"

#include <cmath>

namespace riffle::json {

namespace {

template<std::size_t size>
char *writeWord(const char (&word)[size], char *out)
{
    std::memcpy(out, word, size - 1);
    return out + size - 1;
}

/// Spells batches as objects. Each worker has its own.
class ObjectWriter
{
public:
    explicit ObjectWriter(const Schema &schema)
        : m_columns(schema.size())
    {
        for (std::size_t index = 0; index < schema.size(); ++index) {
            const std::string name = schema[index].name.toStdString();
            Bytes &prefix = m_columns[index].prefix;
            prefix.resize(roomForJsonString(name.size()) + 2);
            prefix[0] = index == 0 ? '{' : ',';
            prefix.resize(
                std::size_t(writeWord(":", putJsonString(name, &prefix[1])) - prefix.data()));
            m_roomForRow += prefix.size() + longestValueText;
        }
    }

    void write(const Batch &batch, Bytes &out)
    {
        if (const auto *own = dynamic_cast<const JsonBatch *>(&batch); own && own->isVerbatim())
            return copy(batch, out);

        std::size_t room = batch.rows() * m_roomForRow;
        for (std::size_t index = 0; index < m_columns.size(); ++index)
            room += load(batch, index);
        out.resize(room);
        char *at = out.data();
        for (std::size_t row = 0; row < batch.rows(); ++row) {
            for (OutputColumn &column : m_columns)
                at = writeValue(column, row, writePrefix(column.prefix, at));
            at = writeWord("}\n", at);
        }
        out.resize(std::size_t(at - out.data()));
    }

    bool wroteInfinity() const { return m_wroteInfinity; }

private:
    struct OutputColumn
    {
        Bytes prefix; ///< The comma or brace, the key and the colon.
        Type type = Type::Text;
        Column scratch;
        // Copied out of the batch's columns, since each byte written could alias those.
        const std::uint8_t *missing = nullptr;
        const std::int64_t *integers = nullptr;
        const std::string_view *texts = nullptr; ///< Of a tensor, its spelling.
        Buffer<NumberSlot> reals;
    };

    /// Rows that come from JSON keep their nesting, their order of keys and their spelling.
    static void copy(const Batch &batch, Bytes &out)
    {
        Column scratch;
        for (const std::string_view record : batch.records(scratch)) {
            scratch.arena.clear();
            const bool oneLine = record.find('\n') == std::string_view::npos;
            out.append(oneLine ? record : textOfValue(record, scratch.arena));
            out.append('\n');
        }
    }

    /// Returns the room that the column's text needs.
    std::size_t load(const Batch &batch, std::size_t index)
    {
        OutputColumn &column = m_columns[index];
        column.type = batch.schema()[index].type;
        if (column.type == Type::Real) {
            loadReals(batch, index, column.reals);
            return 0;
        }
        const bool tensor = column.type == Type::Tensor;
        const Column &cells = batch.values(index, tensor ? m_values : column.scratch);
        // A source's own spelling of a tensor, such as LIBSVM's, need not be JSON.
        if (tensor)
            formatValues(cells, batch.schema()[index], column.scratch);
        const Column &spelled = tensor ? column.scratch : cells;
        column.missing = spelled.missing.data();
        column.integers = spelled.integers.data();
        column.texts = spelled.texts.data();
        std::size_t size = 0;
        for (std::size_t row = 0; (tensor || isTextual(column.type)) && row < batch.rows(); ++row)
            size += column.texts[row].size();
        return roomForJsonString(size);
    }

    void loadReals(const Batch &batch, std::size_t index, Buffer<NumberSlot> &numbers)
    {
        const Column &cells = batch.values(index, m_values);
        numbers.resize(batch.rows());
        keepJsonSpellings(cells, batch.texts(index, m_texts), numbers.data());
        const double *value = cells.reals.data();
        for (NumberSlot &slot : numbers) {
            if (slot.size == 0)
                slot.size = std::uint8_t(writeReal(*value, slot.text.data()) - slot.text.data());
            ++value;
        }
    }

    /// Buffer's padding lets a short prefix be copied in one move of fixed size.
    static char *writePrefix(const Bytes &prefix, char *out)
    {
        constexpr std::size_t usual = 32;
        if (prefix.size() <= usual)
            std::memcpy(out, prefix.data(), usual);
        else
            std::memcpy(out, prefix.data(), prefix.size());
        return out + prefix.size();
    }

    char *writeValue(const OutputColumn &column, std::size_t row, char *out)
    {
        if (column.type == Type::Real) {
            return column.reals[row].put(out);
        }
        if (column.missing[row])
            return writeWord("null", out);
        switch (column.type) {
        case Type::Integer:
            return putInteger(column.integers[row], out);

        case Type::Boolean:
            return formatInteger(column.integers[row], column.type, out);
        case Type::Date:
        case Type::DateTime:
            return writeWord(
                "\"", formatInteger(column.integers[row], column.type, writeWord("\"", out)));
        case Type::Tensor:
            return writeTensor(column.texts[row], out);
        default:
            return putJsonString(column.texts[row], out);
        }
    }

    char *writeReal(double value, char *out)
    {
        if (std::isnan(value))
            return writeWord("null", out);
        if (!std::isinf(value))
            return formatReal(value, out);
        m_wroteInfinity = true;
        return writeWord("Infinity", value < 0 ? writeWord("-", out) : out);
    }

    /// A tensor's standard spelling is JSON but for "nan" and "inf".
    char *writeTensor(std::string_view text, char *out)
    {
        while (!text.empty()) {
            if (takePrefix(text, "nan") || takePrefix(text, "-nan")) {
                out = writeWord("null", out);
            } else if (takePrefix(text, "inf")) {
                out = writeReal(HUGE_VAL, out);
            } else {
                *out++ = text.front();
                text.remove_prefix(1);
            }
        }
        return out;
    }

    std::vector<OutputColumn> m_columns;
    Column m_values;
    Column m_texts;
    std::size_t m_roomForRow = 2;
    bool m_wroteInfinity = false;
};

} // namespace

Written write(Source &source, const QString &path, const WriteOptions &options, Job &job)
{
    StreamOutput output(path, options.overwrite, job);
    std::vector<ObjectWriter> writers;
    for (std::size_t worker = 0; worker < job.threads(); ++worker)
        writers.emplace_back(*source.schema());

    Written written;
    source.scan(
        job, {.bytesPerWorker = 8 * MiB},
        encodingInto(output, written.rows, [&](const Batch &batch, std::size_t worker, Bytes &out) {
            writers[worker].write(batch, out);
        }));
    output.commit();
    if (std::ranges::any_of(writers, &ObjectWriter::wroteInfinity)) {
        written.notes.append({tr("JSON has no infinite numbers. They were written as Infinity, "
                                 "which Python reads and strict readers refuse.")});
    }
    if (std::ranges::any_of(source.schema()->fields, &Field::sparse)) {
        written.notes.append(
            {tr("Sparse rows were written as objects keyed by index, from 0. Their "
                "zeros are left out, and read back from JSON as missing.")});
    }
    return written;
}

} // namespace riffle::json
