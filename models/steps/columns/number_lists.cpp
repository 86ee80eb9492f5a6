#include "steps/columns/number_lists.h"

#include "core/wording.h"
#include "formats/csv/tokenizer.h"
#include "formats/declared/declared_number.h"
#include "formats/text/text_blocks.h"
#include "formats/values/plain_numbers.h"
#include "formats/values/words.h"
#include "steps/derive/derived_columns.h"

namespace riffle {

namespace {

using Shape = std::vector<std::size_t>;

/// Reads lists as JSON, Python and NumPy print them: nested or not, with commas or blanks between.
class ListReader
{
public:
    /// Empty unless the text is a list whose numbers fill a shape.
    const Shape &read(std::string_view text)
    {
        constexpr std::size_t mostDimensions = 8;
        m_rest = text;
        m_numbers.clear();
        m_shape.clear();
        for (std::string_view start = text; start.starts_with('[');
             start = afterGaps(start.substr(1)))
            m_shape.push_back(0);
        if (m_shape.size() > mostDimensions || !readItem(0) || !afterGaps(m_rest).empty())
            m_shape.clear();
        return m_shape;
    }

    const Buffer<double> &numbers() const { return m_numbers; }

private:
    static bool isGap(char c) { return c == ',' || std::uint8_t(c) <= ' '; }

    /// A second comma is left, since an element is missing before it.
    static std::string_view afterGaps(std::string_view text, int commas = 1)
    {
        const auto passes = [&](char c) { return c == ',' ? commas-- > 0 : isGap(c); };
        return {std::ranges::find_if_not(text, passes), text.end()};
    }

    bool readItem(std::size_t depth)
    {
        if (depth == m_shape.size())
            return readNumber();
        if (!m_rest.starts_with('['))
            return false;
        std::size_t length = 0;
        for (m_rest.remove_prefix(1); !(m_rest = afterGaps(m_rest, length > 0)).starts_with(']');
             ++length) {
            if (!readItem(depth + 1))
                return false;
        }
        m_rest.remove_prefix(1);
        const std::size_t before = std::exchange(m_shape[depth], length);
        return length > 0 && (before == 0 || before == length);
    }

    bool readNumber()
    {
        const std::string_view word(m_rest.begin(), std::ranges::find_if(m_rest, [](char c) {
                                        return c == ']' || isGap(c);
                                    }));
        m_rest.remove_prefix(word.size());
        const auto number = declaredReal(word);
        m_numbers.append(number.value_or(Column::missingReal));
        return number || word == "null" || word == "None";
    }

    std::string_view m_rest;
    Shape m_shape;
    Buffer<double> m_numbers;
};

QString shapeText(const Shape &shape)
{
    QStringList sizes;
    for (const std::size_t size : shape)
        sizes << QString::number(size);
    return sizes.join(u'x');
}

Shape shapeNamed(const QString &text)
{
    constexpr double mostElements = 8 * MiB;
    Shape shape;
    double elements = 1;
    for (const QString &size : text.split(u'x'))
        elements *= double(shape.emplace_back(size.trimmed().toUInt()));
    if (elements == 0 || elements > mostElements) {
        throw Error::wrongCall(tr("“%1” is no shape for a tensor.").arg(text),
                               tr("Give it as in 384 or 28x28, with at most 8 million elements."));
    }
    return shape;
}

/// Most lists are flat and have commas. Without their brackets they are the lines of a CSV file,
/// which is read with vector instructions. False for a batch with any other.
bool readAsLines(const Column &lists, std::size_t width, Bytes &elements)
{
    Bytes lines;
    lines.assign(textMargin, 0);
    for (const std::string_view list : lists.texts) {
        if (!list.starts_with('[') || !list.ends_with(']'))
            return false;
        lines.append(list.substr(1, list.size() - 2));
        lines.append('\n');
    }
    const std::string_view text = asText(lines).substr(textMargin);
    const CellStyle style{.quote = 0, .padded = text.find(' ') != std::string_view::npos};
    csv::Tokens tokens;
    csv::tokenize(text, {.style = style}, tokens);
    const CellRun cells{text.data(), tokens.bounds.data(), 1, lists.size() * width, style};
    if (tokens.records != lists.size() || tokens.bounds.size() != cells.rows + 1)
        return false;
    for (std::size_t end = width; end <= cells.rows; end += width) {
        if (text[tokens.bounds[end]] != '\n')
            return false;
    }

    elements.resize(cells.rows * sizeof(double));
    auto *reals = reinterpret_cast<double *>(elements.data());
    Buffer<std::uint8_t> flags(cells.rows);
    parsePlainNumbers(cells, '.', nullptr, reals, flags.data());
    for (std::size_t i = 0; i < cells.rows; ++i) {
        if (flags[i] == 0)
            continue;
        const auto number = declaredReal(trimmed(cells.raw(i)));
        if (!number)
            return false;
        reals[i] = *number;
    }
    return true;
}

/// Row by row, so that a shape which the lists do not have takes no memory.
void readLists(const Column &lists, const Field &field, Place place, Column &tensors)
{
    tensors.reset(Type::Tensor, lists.size());
    if (field.shape.size() == 1 && readAsLines(lists, field.shape.front(), tensors.elements))
        return;
    tensors.elements.clear();
    ListReader reader;
    for (std::size_t row = 0; row < lists.size(); ++row, ++place.row) {
        tensors.missing[row] = lists.missing[row];
        if (!lists.missing[row] && reader.read(lists.texts[row]) != field.shape) {
            throw Error(place,
                        tr("%1 is no list of %2 numbers.")
                            .arg(quotedExcerpt(lists.texts[row]), shapeText(field.shape)),
                        tr("Correct it, or filter such rows out first."));
        }
        auto *cell = reinterpret_cast<double *>(tensors.elements.extend(field.bytesPerCell()));
        if (lists.missing[row])
            std::fill_n(cell, field.elementsPerCell(), Column::missingReal);
        else
            std::ranges::copy(reader.numbers(), cell);
    }
}

std::shared_ptr<Source> applyTensor(std::shared_ptr<Source> input, const Settings &settings,
                                    StepContext &)
{
    const Field field{.name = settings.text("column"),
                      .type = Type::Tensor,
                      .shape = shapeNamed(settings.text("shape"))};
    return deriveColumns(input, [=, file = input->name()](const Schema &schema) {
        const std::size_t column = settings.column("column", schema);
        DerivedColumns all = unchangedColumns(schema);
        all[column] = {
            field, column, [=](const Batch &batch, Column &scratch) -> const Column & {
                Column own;
                readLists(batch.values(column, own), field,
                          {.file = file, .row = batch.firstRow + 1, .column = field.name}, scratch);
                return scratch;
            }};
        return all;
    });
}

} // namespace

std::optional<Step> tensorStepFor(Source &table, std::size_t column, Job &job)
{
    struct Unlike
    {
    };
    Shape common;
    const auto adopt = [](Shape &known, const Shape &shape) {
        if (shape.empty() || (!known.empty() && known != shape))
            throw Unlike();
        known = shape;
    };
    try {
        table.scan(job, {}, [&](const Batch &batch, std::size_t) -> Commit {
            Column scratch;
            const Column &cells = batch.values(column, scratch);
            ListReader reader;
            Shape own;
            for (std::size_t row = 0; row < cells.size(); ++row) {
                if (!cells.missing[row])
                    adopt(own, reader.read(cells.texts[row]));
            }
            return own.empty() ? Commit() : [&, own] { adopt(common, own); };
        });
    } catch (const Unlike &) {
        return std::nullopt;
    }
    if (common.empty())
        return std::nullopt;
    return Step{"tensor",
                {{"column", (*table.schema())[column].name}, {"shape", shapeText(common)}}};
}

StepKind tensorStep()
{
    using enum Setting::Kind;
    return {.name = "tensor",
            .title = tr("Lists of numbers to a tensor"),
            .group = "Columns",
            .help = tr("Reads text such as [0.1, 0.5] or [[1, 2], [3, 4]]. Every list must have "
                       "the same shape."),
            .settings = {{"column", tr("Column"), Column, {}, {}, {Type::Text, Type::Category}},
                         {.name = "shape", .label = tr("Shape"), .hint = tr("384, or 28x28")}},
            .apply = applyTensor,
            .describe = [](const Settings &settings) {
                return tr("Read %1 as a tensor of %2")
                    .arg(settings.text("column"), settings.text("shape"));
            }};
}

} // namespace riffle
