#include "checks/scan/census.h"

#include <charconv>

namespace riffle {

namespace {

constexpr std::size_t mostCensusValues = 2 * mostCategories;
constexpr std::size_t mostOthers = 5;
constexpr std::size_t longestCensusText = 100;

/// With a decimal point or a decimal comma.
bool spellsNumber(std::string_view text)
{
    std::array<char, 48> copy{};
    if (text.starts_with('+'))
        text.remove_prefix(1);
    if (text.empty() || text.size() > copy.size() || text.back() > '9')
        return false;
    char *const end = std::replace_copy(text.begin(), text.end(), copy.data(), ',', '.');
    double number = 0;
    return std::from_chars(copy.data(), end, number).ptr == end;
}

void countNumberCells(const Column &values, std::uint64_t firstRow, Census &census)
{
    // Ordinary text shows itself within a few cells.
    constexpr std::size_t patience = 64;
    std::uint64_t others = 0;
    for (std::size_t row = 0; row < values.size() && others < patience + census.numbers; ++row) {
        if (values.missing[row])
            continue;
        if (spellsNumber(values.texts[row]))
            ++census.numbers;
        else if (++others <= mostOthers)
            census.firstOthers.push_back(
                {firstRow + row, std::string(values.texts[row].substr(0, longestCensusText))});
    }
}

} // namespace

void Census::merge(const Census &other)
{
    for (const auto &[key, value] : other.values) {
        if (values.size() < mostCensusValues || values.contains(key))
            values.try_emplace(key, Value{.text = value.text}).first->second.count += value.count;
    }
    numbers += other.numbers;
    for (const Cell &cell : other.firstOthers) {
        if (firstOthers.size() < mostOthers)
            firstOthers.push_back(cell);
    }
}

CensusTaker::CensusTaker(const Subject &subject, std::vector<Census> &totals)
    : m_totals(totals)
    , m_holdsClasses(subject.schema->size())
{
    for (const std::size_t column : subject.usedColumns())
        m_holdsClasses[column] =
            subject.holdsClasses(column) && (subject.test || column == subject.label);
}

void CensusTaker::take(std::size_t column, const Column &values, std::uint64_t firstRow)
{
    if (!m_holdsClasses[column] && !isTextual(values.type))
        return;
    Census &census = m_taken.emplace_back(column, Census()).second;
    if (isTextual(values.type))
        countNumberCells(values, firstRow, census);
    if (m_holdsClasses[column] && values.type != Type::Tensor)
        countValues(values, census);
}

void CensusTaker::countValues(const Column &values, Census &census)
{
    m_counted.clear();
    m_texts.clear();
    if (isTextual(values.type)) {
        m_counter.countTexts(values, m_counted, m_texts);
    } else {
        m_numbers.take(values, {}, {});
        m_counter.countNumbers(m_numbers.values(), m_numbers.totals(), m_counted);
    }
    const Type spelledAs = isNumeric(values.type) ? Type::Real : values.type;
    for (std::size_t i = 0; i < m_counted.size(); ++i) {
        Census::Value &value = census.values[m_counted[i].key];
        value.text = m_texts.empty() ? textOfKey(m_counted[i].key, spelledAs)
                                     : m_texts[i].substr(0, longestCensusText);
        if (m_texts.empty() && value.text.ends_with(".0"))
            value.text.resize(value.text.size() - 2);
        value.count += m_counted[i].count;
    }
}

Commit CensusTaker::commit()
{
    return [&totals = m_totals, taken = std::exchange(m_taken, {})] {
        for (const auto &[column, census] : taken)
            totals[column].merge(census);
    };
}

} // namespace riffle
