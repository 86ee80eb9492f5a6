#include "formats/arff/arff_writer.h"

#include "core/value_text.h"
#include "core/wording.h"
#include "formats/arff/date_pattern.h"
#include "formats/arff/tokens.h"
#include "formats/survey/batch_writing.h"
#include "formats/survey/spread_tensors.h"
#include "formats/survey/table_survey.h"

#include <QFileInfo>

#include <cmath>

namespace riffle::arff {

namespace {

/// Tables narrower than this are written with all their zeros, which every reader of ARFF takes.
constexpr std::size_t fewestSparseColumns = 100;

void appendWord(std::string_view text, Bytes &out)
{
    const char *end = putWord(text, out.extend(longestEscape * (text.size() + 1)));
    out.resize(std::size_t(end - out.data()));
}

char *putReal(double value, char *out)
{
    if (std::isfinite(value))
        return formatReal(value, out);
    const std::string_view word = std::isnan(value) ? "?" : value < 0 ? "-Infinity" : "Infinity";
    return std::ranges::copy(word, out).out;
}

/// How a table becomes attributes and rows.
class TableWriter
{
public:
    TableWriter(const Source &source, TableSurvey table, const QString &label)
        : m_table(std::move(table))
        , m_schema(*m_table.schema)
    {
        Obstacles obstacles;
        std::uint64_t zeros = 0;
        for (std::size_t column = 0; column < m_schema.size(); ++column) {
            const ColumnSurvey &survey = m_table.columns[column];
            if (column == m_schema.weight && survey.missing == 0 && !survey.infinite
                && m_schema.size() > 1)
                m_weight = column;
            else
                m_order.push_back(column);
            if (m_schema[column].sparse)
                obstacles.addMissing(m_schema[column], survey);
            m_sparse |= m_schema[column].sparse;
            zeros += survey.zeros;
            addNotes(column);
        }
        obstacles.refuse(source, tr("A sparse ARFF row cannot be missing as a whole"));
        m_sparse |= m_schema.size() >= fewestSparseColumns
                    && zeros > m_table.rows * m_schema.size() / 10 * 9;
        // Weka takes the last attribute for the class.
        if (!label.isEmpty() || m_schema.label)
            std::ranges::stable_partition(
                m_order, [last = labelColumn(m_schema, label)](std::size_t column) {
                    return column != last;
                });
    }

    QList<Note> notes;

    std::string header(const QString &relation) const
    {
        Bytes text;
        const auto addLine = [&](std::string_view keyword, const QString &name,
                                 std::string_view rest) {
            text.append(keyword);
            appendWord(name.toStdString(), text);
            text.append(rest);
            text.append('\n');
        };
        addLine("@relation ", relation, "\n");
        for (const std::size_t column : m_order) {
            const Field &field = m_schema[column];
            if (!field.sparse)
                addLine("@attribute ", field.name, ' ' + declaration(column));
            for (std::size_t element = 0; field.sparse && element < field.shape[0]; ++element)
                addLine("@attribute ", elementName(field, element), " numeric");
        }
        return std::string(asText(text)) + "\n@data\n";
    }

    void writeRows(const WholeBatch &batch, Bytes &out) const
    {
        constexpr std::size_t longestCell = 2 * longestValueText;
        std::vector<const Column *> roomy = batch.columns;
        std::erase_if(roomy, [](const Column *cells) {
            return !isTextual(cells->type) && !cells->isSparse();
        });
        for (std::size_t row = 0; row < batch.rows; ++row) {
            std::size_t room = longestCell * (batch.columns.size() + 1);
            for (const Column *cells : roomy) {
                if (isTextual(cells->type))
                    room += longestEscape * cells->texts[row].size();
                else
                    room += longestCell * (cells->starts[row + 1] - cells->starts[row]);
            }
            char *at = out.extend(room);
            at = m_sparse ? putSparseRow(batch, row, at) : putDenseRow(batch, row, at);
            if (m_weight) {
                at = putCell(batch, *m_weight, row, std::copy_n(",{", 2, at));
                *at++ = '}';
            }
            *at++ = '\n';
            out.resize(std::size_t(at - out.data()));
        }
    }

private:
    bool isWekaDate(std::size_t column) const
    {
        return !m_table.columns[column].microseconds && !m_table.columns[column].oddYears;
    }

    void addNotes(std::size_t column)
    {
        const QString &name = m_schema[column].name;
        if (m_table.columns[column].hugeIntegers)
            notes << Note{tr("Column “%1” keeps all its digits in the file, but Weka will round "
                             "its largest integers.")
                              .arg(name)};
        if (!isWekaDate(column))
            notes << Note{tr("Column “%1” is written as strings, since Weka’s dates hold neither "
                             "microseconds nor years outside 1 to 9999.")
                              .arg(name)};
        if (column == m_schema.weight && !m_weight)
            notes << Note{tr("Column “%1” is written as an attribute, since a row’s weight must be "
                             "a finite number.")
                              .arg(name)};
    }

    std::string declaration(std::size_t column) const
    {
        const ColumnSurvey &survey = m_table.columns[column];
        const Type type = m_schema[column].type;
        if (survey.category) {
            Bytes labels;
            for (const std::string &label : *survey.labels) {
                labels.append(labels.empty() ? '{' : ',');
                appendWord(label, labels);
            }
            return std::string(asText(labels)) + '}';
        }
        if (isTextual(type) || !isWekaDate(column))
            return "string";
        if (type == Type::DateTime)
            return "date \"" + std::string(defaultDatePattern)
                   + (survey.milliseconds ? ".SSS\"" : "\"");
        if (type == Type::Date)
            return "date yyyy-MM-dd";
        return type == Type::Boolean   ? "{false,true}"
               : type == Type::Integer ? "integer"
                                       : "numeric";
    }

    char *putCell(const WholeBatch &batch, std::size_t column, std::size_t row, char *out) const
    {
        const Column &cells = batch[column];
        if (cells.missing[row])
            return std::copy_n("?", 1, out);
        if (cells.type == Type::Real && std::isinf(cells.reals[row]))
            return putReal(cells.reals[row], out);
        if (isNumeric(cells.type))
            return batch.numbers[column].put(row, out);
        if (isTextual(cells.type))
            return putWord(cells.texts[row], out);
        out = formatInteger(cells.integers[row], cells.type, out);
        if (cells.type == Type::DateTime && m_table.columns[column].milliseconds
            && cells.integers[row] % 1'000'000 == 0 && isWekaDate(column))
            out = std::copy_n(".000", 4, out);
        return out;
    }

    char *putDenseRow(const WholeBatch &batch, std::size_t row, char *out) const
    {
        for (const std::size_t column : m_order) {
            const SpelledNumbers &numbers = batch.numbers[column];
            out = numbers.isComplete() ? numbers.put(row, out) : putCell(batch, column, row, out);
            *out++ = ',';
        }
        return out - 1;
    }

    /// Only a number's zero is left out, since an omitted string does not read back.
    char *putSparseRow(const WholeBatch &batch, std::size_t row, char *out) const
    {
        const char *const start = out;
        const auto putIndex = [&](std::size_t index) {
            *out = out == start ? '{' : ',';
            out = putInteger(std::int64_t(index), out + 1);
            *out++ = ' ';
            return out;
        };
        std::size_t first = 0;
        for (const std::size_t column : m_order) {
            const Column &cells = batch[column];
            if (cells.isSparse()) {
                for (std::size_t i = cells.starts[row]; i < cells.starts[row + 1]; ++i)
                    out = putReal(cells.reals[i], putIndex(first + cells.indices[i]));
            } else if (!isNumeric(cells.type) || cells.missing[row]
                       || (cells.type == Type::Real ? std::bit_cast<std::int64_t>(cells.reals[row])
                                                    : cells.integers[row])
                              != 0) {
                out = putCell(batch, column, row, putIndex(first));
            }
            first += m_schema[column].elementsPerCell();
        }
        return out == start ? std::copy_n("{}", 2, out) : std::copy_n("}", 1, out);
    }

    const TableSurvey m_table;
    const Schema &m_schema;
    std::vector<std::size_t> m_order;
    std::optional<std::size_t> m_weight;
    bool m_sparse = false;
};

/// Whether its rows are written alike whatever its values, so that these decide only the header.
bool hasFixedRows(const Schema &schema)
{
    return schema.size() < fewestSparseColumns && !schema.weight
           && std::ranges::none_of(schema.fields, &Field::sparse);
}

/// With `guessing`, the header comes from the first rows, and the others are checked against it.
Written writeTable(const Source &source, Source &table, const QString &path,
                   const WriteOptions &options, bool guessing, Job &job)
{
    constexpr std::size_t batchesBetweenChecks = 32;
    StreamOutput output(path, options.overwrite, job);
    const auto schema = table.schema();
    const QString stem = QFileInfo(source.name()).baseName();
    const QString relation = !schema->title.isEmpty() ? schema->title
                             : stem.isEmpty()         ? QStringLiteral("table")
                                                      : stem;
    const TableWriter writer(
        source, surveyTable(table, job, guessing ? rowsToGuessFrom : UINT64_MAX), options.label);
    const std::string header = writer.header(relation);
    output.write(header);

    Surveyor surveyor(schema);
    const auto confirmedNotes = [&] {
        const TableWriter informed(source, surveyor.soFar(), options.label);
        if (informed.header(relation) != header)
            throw Unsurveyed();
        return informed.notes;
    };
    std::atomic<std::size_t> batches = 0;
    const std::uint64_t rows = writeBatches(
        table, *schema, output, job, Cells::Texts, [&](const WholeBatch &batch, Bytes &out) {
            if (guessing) {
                surveyor.add(batch.firstRow, batch.rows,
                             [&](std::size_t column) -> const Column & { return batch[column]; });
                if (batch.firstRow > 2 * rowsToGuessFrom && ++batches % batchesBetweenChecks == 0)
                    confirmedNotes();
            }
            writer.writeRows(batch, out);
        });
    Written written{rows, guessing ? confirmedNotes() : writer.notes};
    output.commit();
    return written;
}

} // namespace

Written write(Source &source, const QString &path, const WriteOptions &options, Job &job)
{
    const auto table = spreadTensors(source, fewestSparseColumns - 1);
    try {
        if (canBeWrittenTwice(path) && hasFixedRows(*table->schema()))
            return writeTable(source, *table, path, options, true, job);
    } catch (const Unsurveyed &) {
        // Such as for a label that first occurs far down.
    }
    return writeTable(source, *table, path, options, false, job);
}

} // namespace riffle::arff
