#include "formats/csv/csv_writer.h"

#include "core/value_text.h"
#include "formats/csv/plain_cells.h"
#include "formats/csv/tokenizer.h"
#include "formats/survey/batch_writing.h"
#include "formats/survey/spread_tensors.h"
#include "formats/text/escaping.h"
#include "formats/values/words.h"
#include "storage/compression/codec.h"
#include "storage/stream_output.h"

#include <QFileInfo>

#include <array>

namespace riffle::csv {

namespace {

/// What the output looks like.
struct Target
{
    char delimiter = ',';
    std::string_view lineEnd = "\n";
    bool header = true;
    bool copiesRecords = false;
    std::string headerLine{};
};

/// An ending such as .txt names no delimiter, and .csv stands for semicolons as well.
bool endingAllows(const QString &path, char own, char wanted, const Source &source)
{
    const auto endingOf = [](const QString &name) {
        return QFileInfo(withoutCompressionEnding(name)).suffix().toLower();
    };
    const QString ending = endingOf(path);
    if (own == '\t')
        return wanted == '\t';
    return ending != u"csv" || ending == endingOf(source.name())
           || (wanted != '\t' && wanted != blanks);
}

Target targetFor(const Source &source, const QString &path, char delimiter,
                 const WriteOptions &options)
{
    Target target{.delimiter = options.delimiter.value_or(delimiter),
                  .header = source.schema()->named};
    if (const std::optional<TextRecords> records = source.textRecords()) {
        if (options.keepLayout) {
            if (!options.delimiter && endingAllows(path, delimiter, records->delimiter, source))
                target.delimiter = records->delimiter;
            target.lineEnd = records->crlf ? "\r\n" : "\n";
            target.header = records->header;
        }
        target.copiesRecords =
            target.delimiter == records->delimiter && (records->standard || options.keepLayout);
        if (target.copiesRecords && options.keepLayout)
            target.headerLine = records->headerLine;
    }
    target.header = options.header.value_or(target.header);
    return target;
}

/// Spells batches as lines. Each worker has its own.
class LineWriter
{
public:
    LineWriter(const Target &target, std::size_t columns)
        : m_target(target)
    {
        m_delimiters.fill(target.delimiter);
        // With one column there is no delimiter to be seen, and a reader could take any for it.
        if (columns == 1)
            m_delimiters = {target.delimiter, ',', ';', '\t', '|'};
    }

    void writeHeader(const Schema &schema, Bytes &out) const
    {
        if (!m_target.headerLine.empty()) {
            out.append(m_target.headerLine);
            out.append(m_target.lineEnd);
            return;
        }
        for (const Field &field : schema.fields) {
            if (field.type != Type::Tensor)
                appendCell(field.name.toStdString(), out);
            for (std::size_t i = 0; field.type == Type::Tensor && i < field.elementsPerCell(); ++i)
                appendCell(elementName(field, i).toStdString(), out);
        }
        endLine(out);
    }

    void write(const Batch &batch, Bytes &out)
    {
        m_scratch.resize(batch.schema().size());
        out.reserve(m_lastSize + m_lastSize / 8);
        if (m_target.copiesRecords)
            copy(batch.records(m_scratch.front()), out);
        else
            spell(batch, out);
        m_lastSize = out.size();
    }

private:
    void copy(Records records, Bytes &out) const
    {
        const std::string_view lineEnd = m_target.lineEnd;
        std::size_t size = records.size() * lineEnd.size();
        for (const std::string_view record : records)
            size += record.size();
        char *at = out.extend(size);
        for (const std::string_view record : records) {
            std::memcpy(at, record.data(), record.size());
            at += record.size();
            *at = '\r';
            at += lineEnd.size();
            at[-1] = '\n';
        }
    }

    void spell(const Batch &batch, Bytes &out)
    {
        const Schema &schema = batch.schema();
        std::vector<const Column *> columns;
        std::vector<SpelledColumn> spelled(schema.size());
        for (std::size_t i = 0; i < schema.size(); ++i) {
            columns.push_back(schema[i].sparse ? &batch.values(i, m_scratch[i])
                                               : &batch.texts(i, m_scratch[i]));
            if (schema[i].type != Type::Tensor)
                spelled[i].texts = columns[i]->texts.data();
            if (m_target.delimiter != blanks && columns[i]->missingCount() > 0)
                spelled[i].missing = columns[i]->missing.data();
        }
        for (std::size_t row = appendPlainRows(spelled, batch.rows(), out); row < batch.rows();
             ++row) {
            const std::size_t start = out.size();
            for (std::size_t i = 0;
                 (i += appendPlain(std::span(spelled).subspan(i), row, out)) < schema.size(); ++i) {
                const Column &column = *columns[i];
                if (schema[i].type == Type::Tensor)
                    appendTensor(column, row, schema[i], out);
                else if (column.missing[row])
                    appendBare(column.texts[row], out);
                else
                    appendCell(column.texts[row], out);
            }
            // Readers pass over an empty row.
            if (!columns.empty() && out.size() - start == schema.size()
                && out[start] == m_target.delimiter) {
                out[start] = '?';
                out.append(m_target.delimiter);
            }
            endLine(out);
        }
    }

    /// Returns how many of the first rows it wrote.
    std::size_t appendPlainRows(std::span<const SpelledColumn> columns, std::size_t rows,
                                Bytes &out) const
    {
        std::array<char *, 32> allEnds{};
        for (std::size_t row = 0; row < rows; row += allEnds.size()) {
            const std::span ends(allEnds.data(), std::min(allEnds.size(), rows - row));
            const std::size_t size = out.size();
            char *const start = out.extend(ends.size() * columns.size() * longestPlainCell);
            bool plain = !columns.empty() && m_target.lineEnd.size() == 1
                         && putPlainRows(columns, row, ends, m_delimiters, start);
            for (std::size_t i = 0; plain && i < ends.size(); ++i) {
                plain = ends[i] - (i == 0 ? start : ends[i - 1]) > std::ssize(columns);
                ends[i][-1] = '\n';
            }
            out.resize(plain ? std::size_t(ends.back() - out.data()) : size);
            if (!plain)
                return row;
        }
        return rows;
    }

    std::size_t appendPlain(std::span<const SpelledColumn> columns, std::size_t row,
                            Bytes &out) const
    {
        if (columns.empty())
            return 0;
        char *at = out.extend(columns.size() * longestPlainCell);
        const std::size_t count = putPlainCells(columns, row, m_delimiters, at);
        out.resize(std::size_t(at - out.data()));
        return count;
    }

    void appendBare(std::string_view text, Bytes &out) const
    {
        if (text.empty() && m_target.delimiter == blanks)
            text = "?";
        *std::copy(text.begin(), text.end(), out.extend(text.size() + 1)) = m_target.delimiter;
    }

    void appendCell(std::string_view text, Bytes &out) const
    {
        const bool special = text.empty() || text == "?" || isBlank(text.front())
                             || isBlank(text.back()) || text.front() == '#' || text.front() == '\''
                             || holdsSpecial(text, m_delimiters);
        if (!special)
            return appendBare(text, out);
        char *at = out.extend(2 * text.size() + 3);
        *at++ = '"';
        at = takeToEscape(text, {'"', '"'}, at);
        *at++ = '"';
        *at++ = m_target.delimiter;
        out.resize(std::size_t(at - out.data()));
    }

    void appendTensor(const Column &column, std::size_t row, const Field &field, Bytes &out) const
    {
        if (column.missing[row]) {
            for (std::size_t i = 0; i < field.elementsPerCell(); ++i)
                appendBare({}, out);
        } else if (field.sparse) {
            std::array<char, longestValueText> text{};
            std::size_t stored = column.starts[row];
            for (std::size_t i = 0; i < field.elementsPerCell(); ++i) {
                if (stored < column.starts[row + 1] && column.indices[stored] == i)
                    appendBare({text.data(), formatReal(column.reals[stored++], text.data())}, out);
                else
                    appendBare("0", out);
            }
        } else {
            const std::string_view list = column.texts[row].substr(1, column.texts[row].size() - 2);
            *std::replace_copy(list.begin(), list.end(), out.extend(list.size() + 1), ',',
                               m_target.delimiter) = m_target.delimiter;
        }
    }

    void endLine(Bytes &out) const
    {
        out[out.size() - 1] = m_target.lineEnd.front();
        if (m_target.lineEnd.size() > 1)
            out.append(m_target.lineEnd.back());
    }

    const Target &m_target;
    std::array<char, 5> m_delimiters{};
    std::vector<Column> m_scratch;
    std::size_t m_lastSize = 0;
};

} // namespace

Written write(Source &source, const QString &path, char delimiter, const WriteOptions &options,
              Job &job)
{
    const Target target = targetFor(source, path, delimiter, options);
    StreamOutput output(path, options.overwrite, job);
    std::vector<LineWriter> writers;
    for (std::size_t worker = 0; worker < job.threads(); ++worker)
        writers.emplace_back(target, source.schema()->size());
    if (target.header) {
        Bytes header;
        writers.front().writeHeader(*source.schema(), header);
        output.write(asText(header));
    }

    Written written;
    scanToExpand(
        source, job, {.bytesPerWorker = 4 * MiB},
        encodingInto(output, written.rows, [&](const Batch &batch, std::size_t worker, Bytes &out) {
            writers[worker].write(batch, out);
        }));
    output.commit();
    return written;
}

} // namespace riffle::csv
