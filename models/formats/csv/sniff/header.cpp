#include "formats/csv/sniff/header.h"

#include "formats/values/numbers.h"
#include "formats/values/words.h"

#include <cmath>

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
    constexpr std::size_t longestUnit = 6;
    for (std::size_t column = 0; column < m_columns; ++column) {
        const std::string_view cell = m_sample.cell(record, column);
        const bool isShort =
            cell.size() <= longestUnit && std::ranges::binary_search(m_valueColumns, column);
        if (!isShort && !cell.empty() && cell != "-" && cell[0] != '[' && cell[0] != '(')
            return false;
    }
    // One word throughout is rather a mark for missing values.
    const auto differs = [&](std::size_t column) {
        return m_sample.cell(record, column) != m_sample.cell(record, m_valueColumns[0]);
    };
    return record.cells >= m_columns && namesValueColumns(record)
           && std::ranges::any_of(m_valueColumns, differs);
}

bool HeaderJudge::holdsOnlyValues(const Record &record) const
{
    return hasValueColumns() && std::ranges::all_of(m_valueColumns, [&](std::size_t column) {
               return looksLikeValue(m_sample.cell(record, column));
           });
}

bool HeaderJudge::startsWithHeader(Lines lines) const
{
    std::size_t names = 0;
    std::size_t values = 0;
    for (const std::size_t column : m_valueColumns) {
        const std::string_view cell = m_sample.cell(*lines[0], column);
        names += isName(cell) && !recursBelow(lines, column);
        values += looksLikeValue(cell);
    }
    if (names > values)
        return true;
    return values > 0 ? hasNumberedColumns(lines, names > 0) : hasNamesOfText(lines);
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

/// Years (2019, 2020), places (0, 1, 2) or even steps (400, 402, 404), above rows that are not.
bool HeaderJudge::hasNumberedColumns(Lines lines, bool besideNames) const
{
    const auto numbersIn = [&](const Record &record) {
        std::vector<double> numbers;
        for (const std::size_t column : m_valueColumns) {
            if (const Number number = parseNumber(m_sample.cell(record, column)); number.isNumber())
                numbers.push_back(number.real);
        }
        return numbers;
    };
    const auto areYears = [&](const std::vector<double> &numbers) {
        const auto isYear = [](double number) {
            return number >= 1900 && number <= 2100 && number == std::floor(number);
        };
        return numbers.size() + besideNames >= 2 && std::ranges::all_of(numbers, isYear)
               && std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end();
    };
    const auto riseEvenly = [](const std::vector<double> &numbers) {
        const auto isUneven = [&](double one, double next) {
            return std::abs((next - one) / (numbers[1] - numbers[0]) - 1) > 0.01;
        };
        return numbers.size() >= 2 && numbers[1] > numbers[0]
               && std::ranges::adjacent_find(numbers, isUneven) == numbers.end();
    };
    const std::vector<double> first = numbersIn(*lines[0]);
    if (lines.size() < 2 || first.empty())
        return false;
    const std::vector<double> second = numbersIn(*lines[1]);
    if (areYears(first))
        return !areYears(second);
    if (!riseEvenly(first) || (second.size() > 2 && riseEvenly(second)))
        return false;
    const bool places = first[0] == 0 && first[1] == 1;
    const bool aboveReals =
        std::ranges::none_of(second, [](double number) { return number == std::floor(number); });
    return first.size() >= (places ? (aboveReals ? 2U : 4U) : besideNames ? 3U : 10U);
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
