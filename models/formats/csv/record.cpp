#include "formats/csv/record.h"

#include "formats/values/dates.h"
#include "formats/values/numbers.h"
#include "formats/values/words.h"

namespace riffle::csv {

namespace {

constexpr std::size_t mostFooterRecords = 30;

bool isTimeOfDay(std::string_view text)
{
    return text.size() >= 4 && isDigit(text[0]) && text.find(':') <= 2
           && std::ranges::all_of(text, [](char c) { return isDigit(c) || c == ':' || c == '.'; });
}

bool isTotalWord(std::string_view text)
{
    return isWord(text, "total") || isWord(text, "totals") || isWord(text, "sum")
           || isWord(text, "grand total");
}

/// `above` is the table's last row.
bool isFooterLine(const Record &record, const Record &above, std::size_t columns,
                  const CellStyle &style)
{
    std::string_view first = record.cell(0, style);
    if (record.isEmpty() || looksLikeValue(first))
        return record.isEmpty();
    if (!record.fits(columns))
        return true;
    const bool isProse = first.find(' ') != std::string_view::npos;
    if (columns == 1)
        return isProse && looksLikeValue(above.cell(0, style));
    if (record.width == 1 && (isProse || looksLikeValue(above.cell(0, style))))
        return true;
    return isTotalWord(takeWhile(first, isLetter));
}

/// Without an empty row above it, a total must also differ from the rows in form.
bool isRowOfTotals(const Record &record, const Record &above, const CellStyle &style)
{
    std::string_view first = record.cell(0, style);
    first.remove_suffix(first.ends_with(':'));
    return isTotalWord(first)
           && (looksLikeValue(above.cell(0, style)) || record.filledCells() < above.filledCells());
}

} // namespace

std::string_view Record::text() const
{
    return withoutReturns(span(0, cells));
}

std::string_view Record::cell(std::size_t index, const CellStyle &style) const
{
    const std::string_view bare = index < cells ? trimmed(raw(index)) : std::string_view();
    if (bare.size() > 1 && bare.front() == style.quote && bare.back() == style.quote)
        return trimmed(bare.substr(1, bare.size() - 2));
    return bare;
}

bool Record::isBlank(std::size_t cell) const
{
    const std::string_view bare = trimmed(raw(cell));
    return bare.empty()
           || (blankQuote != 0 && bare.size() == 2 && bare[0] == blankQuote
               && bare[1] == blankQuote);
}

std::size_t Record::filledCells() const
{
    std::size_t filled = 0;
    for (std::size_t index = 0; index < width; ++index)
        filled += !isBlank(index);
    return filled;
}

bool Record::isRule() const
{
    const std::string_view line = text();
    return line.find_first_not_of("-=+:|,; \t") == std::string_view::npos
           && std::min(line.find("---"), line.find("===")) != std::string_view::npos;
}

bool Record::hasCommentMark() const
{
    const std::string_view line = trimmed(text());
    if (line.starts_with('#'))
        return line.size() == 1 || !isDigit(line[1]);
    if (line.starts_with(";;"))
        return line.find("; ") != std::string_view::npos;
    return line.starts_with('%') || line.starts_with("//") || line.starts_with("sep=")
           || line.starts_with("```") || trimmed(raw(0)).starts_with('|') || isRule();
}

void listRecords(std::string_view text, const Tokens &tokens, const Dialect &dialect,
                 std::vector<Record> &records)
{
    const std::uint32_t *start = tokens.bounds.data();
    for (const std::uint32_t *bound = start + 1; bound < tokens.bounds.end(); ++bound) {
        if (text[*bound] != dialect.lineEnd)
            continue;
        const auto cells = std::size_t(bound - start);
        Record record{text.data(), start, cells, cells,
                      dialect.quotesFreely ? dialect.style.quote : '\0'};
        // The end-of-file mark of DOS counts as blank.
        while (record.width > 0 && (record.isBlank(record.width - 1) || record.text() == "\x1a"))
            --record.width;
        if (dialect.delimiter == blanks)
            record.cells = std::max<std::size_t>(record.width, 1);
        records.push_back(record);
        start = bound;
    }
}

bool looksLikeValue(std::string_view text)
{
    return parseNumber(text, '.').kind != Number::Kind::None
           || parseNumber(text, ',').kind != Number::Kind::None || parseBoolean(text).has_value()
           || parseDate(text, DateOrder::DayFirst) || parseDate(text, DateOrder::MonthFirst)
           || isTimeOfDay(text);
}

bool isRowCount(std::string_view line)
{
    line = trimmed(line);
    const bool bracketed = line.starts_with('(') && line.ends_with(')');
    line.remove_prefix(bracketed);
    return !takeWhile(line, isDigit).empty() && line.starts_with(" row")
           && (bracketed || line.find(" in set") <= 5)
           && line.find_first_of(",;|\t") == std::string_view::npos;
}

std::size_t footerStart(std::span<const Record> records, std::size_t columns,
                        const CellStyle &style)
{
    const auto filled =
        std::ranges::find_if_not(records.rbegin(), records.rend(), &Record::isEmpty);
    if (filled != records.rend() && (isRowCount(filled->text()) || filled->text() == "```"))
        return std::size_t(&*filled - records.data());
    const std::size_t earliest = records.size() - std::min(records.size(), mostFooterRecords);
    for (std::size_t gap = std::max<std::size_t>(earliest, 1); gap < records.size(); ++gap) {
        const Record &above = records[gap - 1];
        if (!records[gap].isEmpty() || above.isEmpty() || !above.fits(columns))
            continue;
        const auto below = records.subspan(gap);
        if (std::ranges::all_of(below, [&](const Record &line) {
                return isFooterLine(line, above, columns, style);
            }))
            return gap - (gap > 1 && isRowOfTotals(above, records[gap - 2], style));
    }
    const std::size_t last = records.size() - 1;
    return records.size() > 2 && isRowOfTotals(records[last], records[last - 1], style)
               ? last
               : records.size();
}

} // namespace riffle::csv
