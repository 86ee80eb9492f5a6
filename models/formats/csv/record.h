#pragma once

#include "formats/csv/tokenizer.h"

#include <vector>

namespace riffle::csv {

/// Without the CR of a line end. Python's csv module writes two of them on Windows.
constexpr std::string_view withoutReturns(std::string_view line)
{
    while (line.ends_with('\r'))
        line.remove_suffix(1);
    return line;
}

/// One record of a tokenized text, which may or may not be a row of the table.
struct Record
{
    const char *block = nullptr;
    const std::uint32_t *bounds = nullptr; ///< One more than it has cells.
    std::size_t cells = 0;
    std::size_t width = 0; ///< Its cells up to the last that is not blank.
    char blankQuote = 0;   ///< The quote, where two of them make a blank cell.

    std::uint32_t offset() const { return bounds[0] + 1; }
    std::string_view raw(std::size_t cell) const { return span(cell, cell + 1); }
    /// Without its line end.
    std::string_view text() const;
    /// Without padding or quotes; empty past the last cell.
    std::string_view cell(std::size_t index, const CellStyle &style) const;
    bool isBlank(std::size_t cell) const;
    std::size_t filledCells() const;

    bool isEmpty() const { return width == 0; }
    /// Whether it has that many cells, blank ones at its end aside.
    bool fits(std::size_t columns) const { return cells >= columns && width <= columns; }
    /// Whether it is a line drawn with dashes, as database shells and Markdown put around tables.
    bool isRule() const;
    /// Whether it is a rule, or starts as comments do: with #, %, |, // or ;; and some text.
    bool hasCommentMark() const;

private:
    std::string_view span(std::size_t first, std::size_t end) const
    {
        const std::uint32_t begin = bounds[first] + 1;
        return {block + begin, bounds[end] - begin};
    }
};

/// Appends the whole records of a tokenized text.
void listRecords(std::string_view text, const Tokens &tokens, const Dialect &dialect,
                 std::vector<Record> &records);

/// Whether the text is a number, a code of digits, a date, a time or a boolean.
bool looksLikeValue(std::string_view text);

/// As database shells end their answers: "(4 rows)", or "4 rows in set".
bool isRowCount(std::string_view line);

/// Where the table's footer begins: notes below an empty row, a last row of totals, a count of
/// the rows or the fence of Markdown. The number of records when there is none.
std::size_t footerStart(std::span<const Record> records, std::size_t columns,
                        const CellStyle &style);

} // namespace riffle::csv
