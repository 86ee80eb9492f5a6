#include "formats/libsvm/libsvm_writer.h"

#include "core/value_text.h"
#include "core/wording.h"
#include "formats/declared/declared_number.h"
#include "formats/declared/label_table.h"
#include "formats/survey/batch_writing.h"
#include "formats/survey/table_survey.h"
#include "formats/values/words.h"

namespace riffle::libsvm {

namespace {

/// Whether a category's labels are numbers that stay different as doubles, as in {0,1}.
bool hasNumbersForLabels(const ColumnSurvey &survey)
{
    if (!survey.category || survey.words)
        return false;
    for (const std::string &label : *survey.labels) {
        std::array<char, longestValueText> text{};
        const std::optional<double> number = declaredReal(label);
        if (!number || std::string_view(text.data(), putShortest(*number, text.data())) != label)
            return false;
    }
    return true;
}

/// How a table becomes lines of a label and features.
class LineWriter
{
public:
    LineWriter(const Source &source, TableSurvey table, std::size_t label)
        : m_table(std::move(table))
        , m_schema(*m_table.schema)
        , m_label(label)
    {
        Obstacles obstacles;
        for (std::size_t column = 0; column < m_schema.size(); ++column) {
            if (const std::optional<QString> cause = objection(column))
                obstacles.add(m_schema[column], *cause, tr("Drop or encode such columns."));
            else if (isQuery(column))
                m_query = column;
            else if (column != m_label || !hasListsOfLabels())
                obstacles.addMissing(m_schema[column], m_table.columns[column]);
            if (column != m_label && column != m_query)
                m_features.push_back(column);
        }
        obstacles.refuse(source,
                         tr("LIBSVM holds only numbers, and has no mark for a missing one"));
        if (m_features.size() == 1 && m_schema[m_features[0]].sparse)
            m_firstIndex = m_schema[m_features[0]].firstIndex;
        if (isTextual(m_schema[m_label].type) && m_table.columns[m_label].words)
            m_classes = LabelTable(*m_table.columns[m_label].labels);
    }

    QList<Note> notes() const
    {
        QList<Note> all;
        const QString &name = m_schema[m_label].name;
        if (m_label != m_schema.label)
            all << Note{tr("The label is “%1”. The other columns are the features, in their order.")
                            .arg(name)};
        QStringList classes;
        for (const std::string &label : m_classes.labels())
            classes << tr("%1 for “%2”").arg(classes.size()).arg(toQString(label));
        if (m_schema[m_label].type == Type::Boolean)
            classes << tr("0 for false") << tr("1 for true");
        if (!classes.isEmpty())
            all << Note{tr("LIBSVM’s labels are numbers, so “%1” is written as %2.")
                            .arg(name, classes.join(u", "))};
        return all;
    }

    bool isLastFeatureUsed() const
    {
        if (m_features.empty())
            return true;
        const Field &field = m_schema[m_features.back()];
        const ColumnSurvey &survey = m_table.columns[m_features.back()];
        return isNumeric(field.type) ? survey.zeros < m_table.rows
                                     : survey.usedWidth == field.elementsPerCell();
    }

    void writeRows(const WholeBatch &batch, Bytes &out) const
    {
        for (std::size_t row = 0; row < batch.rows; ++row) {
            appendLabel(batch, row, out);
            if (m_query && !batch[*m_query].missing[row]) {
                out.append(std::string_view(" qid:"));
                appendInteger(batch[*m_query].integers[row], out);
            }
            Features features{out, m_firstIndex};
            for (const std::size_t column : m_features) {
                const Column &cells = batch[column];
                if (cells.type == Type::Integer || cells.type == Type::Boolean)
                    features.appendNext(cells.integers[row]);
                else if (cells.type == Type::Real && cells.reals[row] != 0)
                    features.appendWith(features.next++, [&](char *at) {
                        return batch.numbers[column].put(row, at);
                    });
                else
                    appendFeatures(batch, column, row, features);
            }
            // The width of a file is its largest index, so the first row states it where none
            // would.
            if (batch.firstRow + row == 0 && features.end < features.next && !isLastFeatureUsed())
                features.append(features.next - 1, 0);
            out.append('\n');
        }
    }

private:
    /// The features of one line.
    struct Features
    {
        Bytes &out;
        std::size_t next = 0; ///< The index of the next column's first feature.
        std::size_t end = 0;  ///< One past the last index written.

        template<typename PutValue>
        void appendWith(std::size_t index, PutValue putValue)
        {
            char *at = out.extend(2 * longestValueText);
            *at++ = ' ';
            at = putInteger(std::int64_t(index), at);
            *at++ = ':';
            out.resize(std::size_t(putValue(at) - out.data()));
            end = index + 1;
        }
        void append(std::size_t index, double value)
        {
            appendWith(index, [=](char *at) { return putShortest(value, at); });
        }
        void appendNext(double value)
        {
            if (std::bit_cast<std::uint64_t>(value) != 0)
                append(next, value);
            ++next;
        }
        void appendNext(std::int64_t value)
        {
            if (value != 0)
                appendWith(next, [=](char *at) { return putInteger(value, at); });
            ++next;
        }
    };

    bool isQuery(std::size_t column) const
    {
        return column != m_label && m_schema[column].name == u"qid"
               && m_schema[column].type == Type::Integer;
    }

    bool hasListsOfLabels() const
    {
        return m_schema[m_label].type == Type::Text && !m_table.columns[m_label].words
               && m_label == m_schema.label;
    }

    std::optional<QString> objection(std::size_t column) const
    {
        const Field &field = m_schema[column];
        const ColumnSurvey &survey = m_table.columns[column];
        if (column == m_schema.weight)
            return tr("holds row weights");
        if (isTime(field.type))
            return tr("holds dates");
        if (survey.hugeIntegers && !isQuery(column))
            return tr("holds integers that a double would round");
        if (column == m_label && field.type == Type::Tensor)
            return tr("is the label, but holds several numbers a row");
        if (isTextual(field.type)
            && (column == m_label ? survey.words && !survey.labels : !hasNumbersForLabels(survey)))
            return tr("holds text");
        return std::nullopt;
    }

    static void appendInteger(std::int64_t value, Bytes &out)
    {
        const char *end = putInteger(value, out.extend(longestValueText));
        out.resize(std::size_t(end - out.data()));
    }

    void appendLabel(const WholeBatch &batch, std::size_t row, Bytes &out) const
    {
        const Column &cells = batch[m_label];
        if (isNumeric(cells.type)) {
            const char *end = batch.numbers[m_label].put(row, out.extend(longestValueText));
            out.resize(std::size_t(end - out.data()));
        } else if (!isTextual(cells.type)) {
            appendInteger(cells.integers[row], out);
        } else if (m_classes.size() > 0) {
            appendInteger(m_classes.find(cells.texts[row]), out);
        } else {
            out.append(cells.texts[row]);
        }
    }

    /// Whether the source spelled the row's features as this file will, as in "1:0.50 4:1".
    bool isSpelledAlready(const WholeBatch &batch, std::size_t column, std::size_t row) const
    {
        const std::string_view text = batch.spellings[column]->texts[row];
        return m_features.size() == 1 && !text.empty() && isDigit(text.front());
    }

    void appendFeatures(const WholeBatch &batch, std::size_t column, std::size_t row,
                        Features &features) const
    {
        const Column &cells = batch[column];
        const Field &field = m_schema[column];
        if (cells.isSparse() && isSpelledAlready(batch, column, row)) {
            features.out.append(' ');
            features.out.append(batch.spellings[column]->texts[row]);
            features.end = features.next + cells.indices[cells.starts[row + 1] - 1] + 1;
            features.next += field.shape[0];
        } else if (cells.isSparse()) {
            for (std::size_t i = cells.starts[row]; i < cells.starts[row + 1]; ++i)
                features.append(features.next + cells.indices[i], cells.reals[i]);
            features.next += field.shape[0];
        } else if (cells.type == Type::Tensor) {
            const std::size_t size = field.bytesPerCell();
            withElement(field.element, [&](auto element) {
                for (std::size_t at = row * size; at < (row + 1) * size; at += sizeof element) {
                    std::memcpy(&element, &cells.elements[at], sizeof element);
                    features.appendNext(double(element));
                }
            });
        } else if (isTextual(cells.type)) {
            features.appendNext(declaredReal(cells.texts[row]).value_or(Column::missingReal));
        } else {
            features.appendNext(cells.reals[row]);
        }
    }

    const TableSurvey m_table;
    const Schema &m_schema;
    const std::size_t m_label;
    std::optional<std::size_t> m_query;
    std::vector<std::size_t> m_features;
    std::size_t m_firstIndex = 1;
    LabelTable m_classes; ///< Empty where the labels are numbers already.
};

bool holdsOnlyNumbers(const Schema &schema)
{
    return !schema.weight && std::ranges::none_of(schema.fields, [](const Field &field) {
        return isTextual(field.type) || isTime(field.type);
    });
}

void requirePlainNumbers(const ColumnSurvey &column)
{
    if (column.missing > 0 || column.hugeIntegers)
        throw Unsurveyed();
}

/// With `trusting`, only the first rows are surveyed, and the others are checked as they pass.
Written writeLines(Source &source, const QString &path, const WriteOptions &options, bool trusting,
                   Job &job)
{
    StreamOutput output(path, options.overwrite, job);
    const std::size_t label = labelColumn(*source.schema(), options.label);
    const TableSurvey table = surveyTable(source, job, trusting ? rowsToGuessFrom : UINT64_MAX);
    const Schema &schema = *table.schema;
    if (trusting)
        std::ranges::for_each(table.columns, requirePlainNumbers);
    const LineWriter writer(source, table, label);
    if (trusting && !writer.isLastFeatureUsed())
        throw Unsurveyed();
    const std::uint64_t rows = writeBatches(
        source, schema, output, job, Cells::Texts, [&](const WholeBatch &batch, Bytes &out) {
            for (std::size_t column = 0; trusting && column < schema.size(); ++column)
                requirePlainNumbers(surveyCells(batch[column], schema[column]));
            writer.writeRows(batch, out);
        });
    output.commit();
    return {rows, writer.notes()};
}

} // namespace

Written write(Source &source, const QString &path, const WriteOptions &options, Job &job)
{
    try {
        if (canBeWrittenTwice(path) && holdsOnlyNumbers(*source.schema()))
            return writeLines(source, path, options, true, job);
    } catch (const Unsurveyed &) {
        // All rows are asked then, which also lets a refusal name every obstacle.
    }
    return writeLines(source, path, options, false, job);
}

} // namespace riffle::libsvm
