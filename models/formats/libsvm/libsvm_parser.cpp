#include "formats/libsvm/libsvm_parser.h"

#include "core/wording.h"
#include "formats/declared/declared_number.h"
#include "formats/values/words.h"

namespace riffle::libsvm {

namespace {

/// LIBSVM and scikit-learn both hold an index in an int.
constexpr std::uint64_t largestIndex = INT32_MAX;

std::string_view firstWord(std::string_view text)
{
    return takeWhile(text, [](char c) { return !isBlank(c); });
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
    forEachLine(text, [&](std::string_view line) { parseRow(line); });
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

bool RowParser::takeFeatures(std::string_view line)
{
    // The shortest feature and its blank take four bytes.
    const std::size_t first = m_features.indices.size();
    std::uint32_t *indices = m_features.indices.extend(line.size() / 4 + 1);
    double *values = m_features.reals.extend(line.size() / 4 + 1);
    std::size_t count = 0;
    bool rising = true;
    for (const char *at = line.begin(), *end = line.end(); at < end; ++count) {
        const char *const start = at;
        std::uint64_t index = 0;
        for (; isDigit(*at) && index <= largestIndex; ++at)
            index = index * 10 + std::uint64_t(*at - '0');
        bool sound = at > start && *at == ':' && index <= largestIndex;
        if (sound) {
            const auto parsed =
                fast_float::from_chars(at + (at[1] == '+' ? 2 : 1), end, values[count]);
            at = parsed.ptr;
            sound = parsed.ec != std::errc::invalid_argument && (at == end || isBlank(*at));
        }
        if (!sound) {
            const std::string_view word = firstWord({start, end});
            return complain(
                word, index > largestIndex
                          ? tr("The index in %1 is larger than the limit of %2.")
                                .arg(quotedExcerpt(word), grouped(largestIndex))
                          : tr("Expected index:value but found %1.").arg(quotedExcerpt(word)));
        }
        indices[count] = std::uint32_t(index);
        rising &= count == 0 || index > indices[count - 1];
        while (at < end && isBlank(*at))
            ++at;
    }
    m_features.indices.resize(first + count);
    m_features.reals.resize(first + count);
    if (!rising && !sortLastRow(first))
        return complain(line, tr("A feature’s index occurs twice."));
    m_featureTexts.push_back(line);

    const std::uint32_t base = m_featuresField.firstIndex;
    if (count > 0) {
        evidence[LargestIndex] = std::max(evidence[LargestIndex], indices[count - 1]);
        evidence[HasIndexZero] |= indices[0] == 0;
    }
    if (count > 0 && (indices[0] < base || indices[count - 1] - base >= m_featuresField.shape[0])) {
        m_features.indices.resize(first);
        m_features.reals.resize(first);
        m_features.appendMissing();
        return true;
    }
    for (std::size_t i = 0; i < count; ++i)
        indices[i] -= base;
    m_features.endSparseRow();
    return true;
}

/// False when an index is there twice.
bool RowParser::sortLastRow(std::size_t first)
{
    std::vector<std::pair<std::uint32_t, double>> features;
    for (std::size_t i = first; i < m_features.indices.size(); ++i)
        features.emplace_back(m_features.indices[i], m_features.reals[i]);
    std::ranges::sort(features, {}, [](const auto &feature) { return feature.first; });
    for (std::size_t i = 0; i < features.size(); ++i)
        std::tie(m_features.indices[first + i], m_features.reals[first + i]) = features[i];
    return std::adjacent_find(&m_features.indices[first], m_features.indices.end())
           == m_features.indices.end();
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
    if (&values(column) == &m_queries)
        return false;
    out.reset(Type::Text, rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        // Other readers of text take +1 for a code, not a number.
        out.texts[row] = column == 0 ? withoutPlusSign(m_labelTexts[row]) : m_featureTexts[row];
        if (column == 0 && isNullWord(out.texts[row]))
            out.setMissing(row);
    }
    return true;
}

} // namespace riffle::libsvm
