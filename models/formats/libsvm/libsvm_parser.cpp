#include "formats/libsvm/libsvm_parser.h"

#include "core/wording.h"
#include "formats/declared/declared_number.h"
#include "formats/values/plain_numbers.h"
#include "formats/values/words.h"

namespace riffle::libsvm {

namespace {

/// LIBSVM and scikit-learn both hold an index in an int.
constexpr std::uint64_t largestIndex = INT32_MAX;

std::string_view firstWord(std::string_view text)
{
    return takeWhile(text, [](char c) { return !isBlank(c); });
}

/// The first blank or line end. It looks at eight bytes at a time, and so into the text's margin.
const char *endOfWord(const char *at)
{
    constexpr std::uint64_t everyByte = 0x0101010101010101;
    for (std::uint64_t word = 0;; at += sizeof word) {
        std::memcpy(&word, at, sizeof word);
        if (const std::uint64_t blanks = (word - '!' * everyByte) & ~word & (0x80 * everyByte))
            return at + std::countr_zero(blanks) / 8;
    }
}

} // namespace

Schema schemaFor(const Evidence &evidence)
{
    constexpr std::array labelTypes{Type::Integer, Type::Real, Type::Text};
    Schema schema{.fields = {{QStringLiteral("label"), labelTypes.at(evidence[LabelKind])}},
                  .label = 0};
    if (evidence[HasQueries])
        schema.fields.push_back({QStringLiteral("qid"), Type::Integer});
    schema.fields.push_back(
        {.name = QStringLiteral("features"),
         .type = Type::Tensor,
         .shape = {std::max<std::size_t>(1, evidence[LargestIndex] + evidence[HasIndexZero])},
         .sparse = true,
         .firstIndex = !evidence[HasIndexZero]});
    return schema;
}

RowParser::RowParser(std::shared_ptr<const Schema> schema)
    : m_schema(std::move(schema))
    , m_featuresField(m_schema->fields.back())
{
}

void RowParser::parse(std::string_view text)
{
    m_labels.reset(m_schema->fields.front().type);
    m_queries.reset(Type::Integer);
    m_features.resetSparse();
    m_labelTexts.clear();
    m_featureTexts.clear();
    m_valueBounds.clear();
    m_reordered = false;
    m_text = text.data();
    forEachLine(text, [&](std::string_view line) { parseRow(line); });
    convertValues();
    if (m_features.missingCount() > 0)
        emptyMissingRows();
}

/// A row's largest index is nearly always its last.
void RowParser::skim(std::string_view text)
{
    forEachLine(text, [&](std::string_view line) {
        line = trimmed(line.substr(0, line.find('#')));
        std::string_view feature = line.substr(line.find_last_of(" \t") + 1);
        const std::int64_t index = declaredInteger(takeDigits(feature)).value_or(0);
        if (feature.starts_with(':') && std::uint64_t(index) <= largestIndex)
            evidence[LargestIndex] = std::max(evidence[LargestIndex], std::uint32_t(index));
    });
}

void RowParser::parseRow(std::string_view line)
{
    std::string_view rest = trimmed(line.substr(0, line.find('#')));
    if (!rest.empty() && takeLabel(rest) && takeQuery(rest) && takeFeatures(rest))
        rows.push_back(line);
}

bool RowParser::takeLabel(std::string_view &line)
{
    std::string_view word = firstWord(line);
    // A row of a file with lists of labels may have none.
    if (word.find(':') != std::string_view::npos)
        word = {};
    line = trimmed(line.substr(word.size()));
    m_labelTexts.push_back(word);

    const std::optional<std::int64_t> integer = declaredInteger(word);
    const std::optional<double> real = declaredReal(word);
    const bool list = !real && !word.empty();
    if (list && !isListOfNumbers(word))
        return complain(word, tr("The label %1 is not a number.").arg(quotedExcerpt(word)));
    const Labels kind = list ? ListsOfLabels : real && !integer ? RealLabels : IntegerLabels;
    evidence[LabelKind] = std::max<std::uint32_t>(evidence[LabelKind], kind);

    if (m_labels.type == Type::Text && !word.empty())
        m_labels.appendText(word);
    else if (m_labels.type == Type::Real && real)
        m_labels.appendReal(*real);
    else if (m_labels.type == Type::Integer && integer)
        m_labels.appendInteger(*integer);
    else
        m_labels.appendMissing();
    return true;
}

bool RowParser::takeQuery(std::string_view &line)
{
    if (!takePrefix(line, "qid:")) {
        m_queries.appendMissing();
        return true;
    }
    const std::string_view word = firstWord(line);
    const std::optional<std::int64_t> query = declaredInteger(word);
    if (!query)
        return complain(word, tr("The query %1 is not an integer.").arg(quotedExcerpt(word)));
    evidence[HasQueries] = 1;
    m_queries.appendInteger(*query);
    line = trimmed(line.substr(word.size()));
    return true;
}

/// Takes the indices, and notes where the values are.
bool RowParser::takeFeatures(std::string_view line)
{
    // The shortest feature and its blank take four bytes.
    const std::size_t first = m_features.indices.size();
    const std::size_t most = line.size() / 4 + 1;
    std::uint32_t *const indices = m_features.indices.extend(most);
    std::uint32_t *const bounds = m_valueBounds.extend(2 * most);
    const char *const text = m_text;
    std::size_t count = 0;
    bool rising = true;
    const auto keep = [&](std::size_t features) {
        m_features.indices.resize(first + features);
        m_valueBounds.resize(2 * (first + features));
    };
    for (const char *at = line.begin(), *end = line.end(); at < end; ++count) {
        const char *const start = at;
        const char *const wordEnd = std::min(end, endOfWord(at));
        std::uint64_t index = 0;
        for (; isDigit(*at) && index <= largestIndex; ++at)
            index = index * 10 + std::uint64_t(*at - '0');
        if (at == start || *at != ':' || at + 1 == wordEnd || index > largestIndex) {
            keep(0);
            const std::string_view word = firstWord({start, end});
            return complain(
                word, index > largestIndex
                          ? tr("The index in %1 is larger than the limit of %2.")
                                .arg(quotedExcerpt(word), grouped(largestIndex))
                          : tr("Expected index:value but found %1.").arg(quotedExcerpt(word)));
        }
        indices[count] = std::uint32_t(index);
        rising &= count == 0 || index > indices[count - 1];
        bounds[2 * count] = std::uint32_t(at - text);
        bounds[2 * count + 1] = std::uint32_t(wordEnd - text);
        for (at = wordEnd; at < end && isBlank(*at);)
            ++at;
    }
    keep(count);
    if (!rising && !sortLastRow(first))
        return complain(line, tr("A feature’s index occurs twice."));
    m_featureTexts.push_back(line);
    endRow({indices, count});
    return true;
}

/// False when an index is there twice.
bool RowParser::sortLastRow(std::size_t first)
{
    m_reordered = true;
    std::vector<std::array<std::uint32_t, 3>> features;
    for (std::size_t i = first; i < m_features.indices.size(); ++i)
        features.push_back({m_features.indices[i], m_valueBounds[2 * i], m_valueBounds[2 * i + 1]});
    std::ranges::sort(features);
    for (std::size_t i = first; i < m_features.indices.size(); ++i) {
        m_features.indices[i] = features[i - first][0];
        std::copy_n(&features[i - first][1], 2, &m_valueBounds[2 * i]);
    }
    return std::adjacent_find(&m_features.indices[first], m_features.indices.end())
           == m_features.indices.end();
}

/// A row that does not fit the guessed width is missing.
void RowParser::endRow(std::span<std::uint32_t> indices)
{
    m_features.endSparseRow();
    if (indices.empty())
        return;
    evidence[LargestIndex] = std::max(evidence[LargestIndex], indices.back());
    evidence[HasIndexZero] |= indices.front() == 0;
    const std::uint32_t base = m_featuresField.firstIndex;
    if (indices.front() < base || indices.back() - base >= m_featuresField.shape[0])
        m_features.setMissing(m_features.size() - 1);
    for (std::uint32_t &index : indices)
        index -= base;
}

void RowParser::convertValues()
{
    const CellRun cells{m_text, m_valueBounds.data(), 2, m_features.indices.size(), {.quote = 0}};
    m_features.reals.resize(cells.rows);
    m_flags.resize(cells.rows);
    if (!parsePlainNumbers(cells, '.', nullptr, m_features.reals.data(), m_flags.data()))
        return;
    for (std::size_t i = 0; i < cells.rows; ++i) {
        if (m_flags[i] != declinedCell)
            continue;
        const std::string_view text = cells.raw(i);
        if (const std::optional<double> value = declaredReal(text))
            m_features.reals[i] = *value;
        else
            complain(text, tr("The value %1 is not a number.").arg(quotedExcerpt(text)));
    }
}

void RowParser::emptyMissingRows()
{
    Column kept;
    kept.resetSparse();
    for (std::size_t row = 0; row < m_features.size(); ++row) {
        if (m_features.missing[row])
            kept.appendMissing();
        else
            kept.append(m_features, row, 1);
    }
    m_features = std::move(kept);
}

bool RowParser::complain(std::string_view at, const QString &cause)
{
    faults.push_back({at.data(), cause});
    return false;
}

const Column &RowParser::values(std::size_t column) const
{
    return column == 0 ? m_labels : column + 1 < m_schema->size() ? m_queries : m_features;
}

bool RowParser::spell(std::size_t column, Column &out) const
{
    if (&values(column) == &m_queries || (column > 0 && m_reordered))
        return false;
    out.reset(Type::Text, rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        out.texts[row] = column == 0 ? m_labelTexts[row] : m_featureTexts[row];
        if (column == 0 && isNullWord(out.texts[row]))
            out.setMissing(row);
    }
    return true;
}

} // namespace riffle::libsvm
