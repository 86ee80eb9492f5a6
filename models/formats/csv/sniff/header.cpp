#include "formats/csv/sniff/header.h"

#include "formats/values/numbers.h"
#include "formats/values/words.h"

namespace riffle::csv {

namespace {

constexpr std::size_t rowsJudged = 24;
constexpr std::size_t mostColumnsJudged = 400;
constexpr std::size_t longestName = 100;

bool isName(std::string_view cell)
{
    return !isNullWord(cell) && !looksLikeValue(cell);
}

} // namespace

HeaderJudge::HeaderJudge(const TextSample &sample, Lines lines, std::size_t columns)
    : m_sample(sample)
    , m_columns(std::min(columns, mostColumnsJudged))
{
    const Lines body = lines.last(std::min(lines.size() - (lines.size() > 1), rowsJudged));
    for (std::size_t column = 0; column < m_columns; ++column) {
        int lead = 0;
        bool anyValue = false;
        for (const Record *row : body) {
            const std::string_view cell = sample.cell(*row, column);
            if (!row->fits(columns) || isNullWord(cell))
                continue;
            const bool isValue = looksLikeValue(cell);
            anyValue |= isValue;
            lead += isValue ? 1 : -1;
        }
        if (anyValue && lead >= 0)
            m_valueColumns.push_back(column);
    }
}

bool HeaderJudge::namesValueColumns(const Record &record) const
{
    const auto cell = [&](std::size_t column) { return m_sample.cell(record, column); };
    return std::ranges::any_of(m_valueColumns,
                               [&](std::size_t column) { return isName(cell(column)); })
           && std::ranges::none_of(
               m_valueColumns, [&](std::size_t column) { return looksLikeValue(cell(column)); });
}

bool HeaderJudge::isUnits(const Record &record) const
{
    for (std::size_t column = 0; column < m_columns; ++column) {
        const std::string_view cell = m_sample.cell(record, column);
        const bool isUnit = cell.empty() || cell == "-" || cell[0] == '[' || cell[0] == '(';
        if (!isUnit && !std::ranges::binary_search(m_valueColumns, column))
            return false;
    }
    return m_valueColumns.size() > 1 && record.cells >= m_columns && namesValueColumns(record);
}

bool HeaderJudge::startsWithHeader(Lines lines) const
{
    bool anyValue = false;
    for (const std::size_t column : m_valueColumns) {
        const std::string_view cell = m_sample.cell(*lines[0], column);
        if (isName(cell) && !recursBelow(lines, column))
            return true;
        anyValue |= looksLikeValue(cell);
    }
    return anyValue ? hasNumberedColumns(lines) : hasNamesOfText(lines);
}

/// A header that is repeated whole, as in files that were joined, does not count.
bool HeaderJudge::recursBelow(Lines lines, std::size_t column) const
{
    const Record &first = *lines[0];
    const std::string_view cell = m_sample.cell(first, column);
    return std::ranges::any_of(lines.subspan(1), [&](const Record *row) {
        return m_sample.cell(*row, column) == cell
               && (m_columns == 1 || row->text() != first.text());
    });
}

/// Years (2019, 2020) or places (0, 1, 2) above values of another kind.
bool HeaderJudge::hasNumberedColumns(Lines lines) const
{
    const auto countsUp = [&](const Record &record) {
        std::vector<std::int64_t> numbers;
        for (const std::size_t column : m_valueColumns) {
            const std::string_view cell = m_sample.cell(record, column);
            const Number number = parseNumber(cell);
            if (number.kind == Number::Kind::Integer)
                numbers.push_back(number.integer);
            else if (!cell.empty())
                return false;
        }
        if (numbers.size() < 2
            || std::ranges::adjacent_find(numbers, std::greater_equal()) != numbers.end())
            return false;
        return (numbers.front() >= 1900 && numbers.back() <= 2100)
               || (numbers.front() == 0 && std::size_t(numbers.back()) + 1 == numbers.size()
                   && lines.size() > 1
                   && std::ranges::all_of(m_valueColumns, [&](std::size_t column) {
                          return m_sample.cell(record, column).empty()
                                 || parseNumber(m_sample.cell(*lines[1], column)).kind
                                        == Number::Kind::Real;
                      }));
    };
    return lines.size() > 1 && countsUp(*lines[0]) && !countsUp(*lines[1]);
}

/// Among text, the first line is the header unless it has the marks of a row.
bool HeaderJudge::hasNamesOfText(Lines lines) const
{
    std::size_t values = 0;
    for (std::size_t column = 0; column < m_columns; ++column) {
        const std::string_view cell = m_sample.cell(*lines[0], column);
        if (cell == "?" || cell.size() > longestName
            || (!cell.empty() && recursBelow(lines, column)))
            return false;
        values += looksLikeValue(cell);
    }
    return values < m_columns;
}

} // namespace riffle::csv
