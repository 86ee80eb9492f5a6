#include "formats/arff/row_parser.h"

#include "core/value_text.h"
#include "core/wording.h"
#include "formats/declared/declared_number.h"
#include "formats/text/utf8.h"
#include "formats/values/numbers.h"
#include "formats/values/plain_numbers.h"

#include <cmath>

namespace riffle::arff {

namespace {

/// Whether the text is an integer whose digits its double does not have.
bool losesDigits(std::string_view text, double value)
{
    if (!(std::abs(value) >= double(largestExactInteger)))
        return false;
    text.remove_prefix(text.find_first_not_of("+-0"));
    return std::ranges::all_of(text, isDigit)
           && QByteArray::number(std::abs(value), 'f', 0).toStdString() != text;
}

} // namespace

RowParser::RowParser(const Header &header, std::shared_ptr<const Schema> schema)
    : m_header(header)
    , m_schema(std::move(schema))
    , m_hasWords(!std::ranges::all_of(header.attributes, &Attribute::isNumber))
    , m_columns(m_schema->size())
{
}

void RowParser::parse(std::string_view text)
{
    // Wrongly split text may look like numbers, so its evidence does not count.
    const Evidence known = evidence;
    if (!m_schema->weight && splitPlain(text) && convertColumns())
        return;
    evidence = known;
    rewrite(text);
    convertColumns();
}

/// A split that is wrong in some other way leaves a cell that is no single word, which does not
/// convert.
bool RowParser::splitPlain(std::string_view text)
{
    CellStyle style{.quote = 0};
    if (m_hasWords) {
        const std::size_t single = text.find('\'');
        const bool doubleFirst = text.substr(0, single).find('"') != std::string_view::npos;
        style.quote = doubleFirst ? '"' : single != std::string_view::npos ? '\'' : '\0';
        style.backslashEscapes = style.quote != 0 && text.find('\\') != std::string_view::npos;
    }
    csv::tokenize(text, {.style = style}, m_tokens);
    const std::size_t columns = m_columns.size();
    if (m_tokens.openQuote || m_tokens.bounds.size() != m_tokens.records * columns + 1
        || (style.quote != 0 && m_tokens.records != countByte(text, '\n')))
        return false;
    rows.resize(m_tokens.records);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::uint32_t begin = m_tokens.bounds[row * columns] + 1;
        const std::uint32_t end = m_tokens.bounds[(row + 1) * columns];
        if (text[end] != '\n')
            return false;
        rows[row] = {text.data() + begin, end - begin};
    }
    m_text = text.data();
    m_rewritten = false;
    m_allUtf8 = m_tokens.ascii || isUtf8(text);
    return true;
}

void RowParser::rewrite(std::string_view text)
{
    rows.clear();
    m_tokens.bounds.assign(1, UINT32_MAX);
    m_rewriting.assign(textMargin, 0);
    forEachLine(text, [&](std::string_view line) {
        Words words(line);
        if (words.atEnd())
            return;
        try {
            rewriteRow(words, line.data());
            rows.push_back(line);
        } catch (const Unreadable &fault) {
            faults.push_back({line.data(), fault.cause});
            m_tokens.bounds.resize(rows.size() * m_columns.size() + 1);
            m_rewriting.resize(textMargin + std::uint32_t(m_tokens.bounds.back() + 1));
        }
    });
    m_text = m_rewriting.data() + textMargin;
    m_rewritten = true;
    m_allUtf8 = isUtf8(text);
}

void RowParser::rewriteRow(Words &words, const char *line)
{
    m_rowCells = 0;
    if (words.takeSign('{'))
        rewriteSparse(words);
    else
        rewriteDense(words, line);

    std::string_view weight = "1";
    if (words.takeSign('{')) {
        weight = words.take('}');
        if (!std::isfinite(declaredReal(weight).value_or(Column::missingReal))
            || !words.takeSign('}'))
            throw Unreadable{tr("A row’s weight must be one number in braces.")};
        evidence[m_header.weights()] = 1;
    }
    if (m_schema->weight)
        addCell(weight);
    if (!words.atEnd())
        throw Unreadable{tr("%1 follows the end of the row.").arg(quotedExcerpt(words.rest()))};
}

void RowParser::rewriteDense(Words &words, const char *line)
{
    const std::size_t expected = m_header.attributes.size();
    while (!words.atEnd() && !words.rest().starts_with('{'))
        addCell(words.take());
    if (m_rowCells != expected) {
        throw Unreadable{
            tr("Expected %1 but found %2.")
                .arg(counted(expected, tr("value"), tr("values")), grouped(m_rowCells))};
    }
    if (slip || !words.atEnd())
        return;
    if (words.afterComma())
        slip = LineFault{
            line, tr("Line %1 ends in a comma. It was passed over, as were any later ones.")};
    else if (words.endsInTouchingComment())
        slip = LineFault{line, tr("On line %1, a % starts a comment right after the last value. To "
                                  "be part of the value, it needs quotes.")};
}

void RowParser::rewriteSparse(Words &words)
{
    const auto attributes = std::int64_t(m_header.attributes.size());
    while (!words.takeSign('}')) {
        if (words.atEnd())
            throw Unreadable{tr("A sparse row has no closing brace.")};
        const std::string_view word = words.take('}');
        const std::int64_t index = declaredInteger(word).value_or(-1);
        if (index < std::int64_t(m_rowCells) || index >= attributes) {
            throw Unreadable{
                tr("A sparse row’s indices must rise from 0 to at most %1, but one is %2.")
                    .arg(attributes - 1)
                    .arg(quotedExcerpt(word))};
        }
        addOmitted(std::size_t(index));
        addCell(words.take('}'));
    }
    addOmitted(std::size_t(attributes));
}

void RowParser::addCell(std::string_view word)
{
    *std::ranges::copy(word, m_rewriting.extend(word.size() + 1)).out = ',';
    m_tokens.bounds.append(std::uint32_t(m_rewriting.size() - 1 - textMargin));
    ++m_rowCells;
}

void RowParser::addOmitted(std::size_t until)
{
    while (m_rowCells < until)
        addCell(m_header.attributes[m_rowCells].isNumber() ? "0" : "");
}

CellRun RowParser::cellsOf(std::size_t column) const
{
    return {m_text, m_tokens.bounds.data() + column, m_columns.size(), rows.size(), {.quote = 0}};
}

bool RowParser::convertColumns()
{
    m_misfit = false;
    for (std::size_t column = 0; column < m_columns.size() && (m_rewritten || !m_misfit);
         ++column) {
        Column &out = m_columns[column];
        const Type type = (*m_schema)[column].type;
        if (isNumeric(type)) {
            out.reset(type, rows.size());
            convertNumbers(column, out);
            continue;
        }
        if (m_header.attributes[column].isNumber()) {
            out.reset(Type::Real, rows.size());
            convertNumbers(column, out);
        }
        out.reset(type, rows.size());
        convertWords(column, out);
    }
    return !m_misfit;
}

void RowParser::convertNumbers(std::size_t column, Column &out)
{
    const bool real = out.type == Type::Real;
    parsePlainNumbers(cellsOf(column), '.', real ? nullptr : out.integers.data(),
                      real ? out.reals.data() : nullptr, out.missing.data());
    const bool anyLeft = out.missingCount() > 0;
    for (std::size_t row = 0; anyLeft && row < out.size(); ++row) {
        if (out.missing[row] != 0)
            convertRareNumber(column, row, out);
    }
}

void RowParser::convertRareNumber(std::size_t column, std::size_t row, Column &out)
{
    const std::string_view word = trimmed(cellsOf(column).raw(row));
    out.setMissing(row);
    if (word == "?")
        return;
    const std::string_view text = wordSize(word) == word.size() ? unquoted(word, out.arena) : word;
    const std::optional<double> value = declaredReal(text);
    if (!value)
        return complain(column, row, tr("%1 is not a number.").arg(quotedExcerpt(text)));
    if (std::isnan(*value))
        return;
    if (column != m_schema->weight && losesDigits(text, *value))
        evidence[Header::hugeIntegers(column)] = 1;
    if (out.type == Type::Real) {
        out.reals[row] = *value;
    } else if (const auto integer = declaredInteger(text)) {
        out.integers[row] = *integer;
    } else {
        evidence[Header::fractions(column)] = 1;
        return;
    }
    out.missing[row] = 0;
}

void RowParser::convertWords(std::size_t column, Column &out)
{
    const Attribute &attribute = m_header.attributes[column];
    const CellRun cells = cellsOf(column);
    const bool isDate = attribute.pattern.has_value();
    const bool repeats = !m_rewritten && (isDate || attribute.kind == Attribute::Kind::Nominal);
    for (std::size_t row = 0; row < cells.rows && (m_rewritten || !m_misfit); ++row) {
        const std::string_view raw = cells.raw(row);
        if (!repeats || !KnownWords::fits(raw)) {
            convertWord(column, row, out);
            continue;
        }
        const KnownWords::Key key(raw, column);
        KnownWords::Entry &known = m_knownWords.placeOf(key);
        if (known.key != key) {
            if (convertWord(column, row, out))
                known = isDate ? KnownWords::Entry{.key = key, .time = out.integers[row]}
                               : KnownWords::Entry{.key = key, .label = out.texts[row]};
        } else if (isDate) {
            out.integers[row] = known.time;
        } else {
            out.texts[row] = known.label;
        }
    }
}

/// Whether it stored a value.
bool RowParser::convertWord(std::size_t column, std::size_t row, Column &out)
{
    const Attribute &attribute = m_header.attributes[column];
    const std::string_view word = trimmed(cellsOf(column).raw(row));
    if (word == "?") {
        out.setMissing(row);
    } else if (!m_rewritten
               && (word.empty() || word.front() == '{' || wordSize(word) != word.size())) {
        m_misfit = true;
    } else if (storeWord(attribute, word, row, out)) {
        return true;
    } else if (attribute.kind == Attribute::Kind::Nominal) {
        complain(column, row,
                 tr("%1 is not one of the declared labels.")
                     .arg(quotedExcerpt(unquoted(word, out.arena))));
    } else if (attribute.pattern) {
        complain(
            column, row,
            tr("%1 is no date of the form %2.")
                .arg(quotedExcerpt(unquoted(word, out.arena)), toQString(attribute.patternText)));
    } else {
        complain(column, row, tr("The text is not in the UTF-8 encoding."));
    }
    return false;
}

/// An empty word is one that a sparse row omits, which stands for whatever Weka stores as 0.
bool RowParser::storeWord(const Attribute &attribute, std::string_view word, std::size_t row,
                          Column &out)
{
    const std::string_view text = unquoted(word, out.arena);
    if (attribute.pattern) {
        const std::optional<std::int64_t> time = word.empty() ? 0 : attribute.pattern->parse(text);
        out.integers[row] =
            out.type == Type::Date ? time.value_or(0) / microsecondsPerDay : time.value_or(0);
        return time.has_value();
    }
    if (attribute.kind != Attribute::Kind::Nominal) {
        out.texts[row] = text;
        return m_allUtf8 || isUtf8(text);
    }
    const std::uint32_t label = word.empty() ? 0 : attribute.labels.find(text);
    if (label >= attribute.labels.size())
        return false;
    out.texts[row] = attribute.labels.labels()[label];
    return true;
}

void RowParser::complain(std::size_t column, std::size_t row, const QString &cause)
{
    m_misfit = true;
    if (m_rewritten)
        faults.push_back({rows[row].data(), cause, (*m_schema)[column].name});
}

bool RowParser::spell(std::size_t column, Column &out) const
{
    if (!isNumeric(m_columns[column].type))
        return false;
    const CellRun cells = cellsOf(column);
    out.reset(Type::Text, cells.rows);
    for (std::size_t row = 0; row < cells.rows; ++row) {
        out.texts[row] = unquoted(trimmed(cells.raw(row)), out.arena);
        if (m_columns[column].missing[row] && isNullWord(out.texts[row]))
            out.setMissing(row);
    }
    return true;
}

} // namespace riffle::arff
