#pragma once

#include "core/buffer.h"
#include "formats/values/cell_run.h"

namespace riffle::csv {

/// As a delimiter: any run of spaces and tabs.
constexpr char blanks = ' ';
/// As a delimiter: each record is one cell.
constexpr char noDelimiter = 0;

/// How text falls into records and cells. A quote opens a quoted stretch only at the start of a
/// cell, after any padding; anywhere else it is text.
struct Dialect
{
    char delimiter = ',';
    char lineEnd = '\n';
    CellStyle style{};
    /// Cells are quoted with no need, so "" may fill a row out as a blank cell does elsewhere.
    bool quotesFreely = false;

    bool operator==(const Dialect &) const = default;
};

/// Where a text's cells end.
struct Tokens
{
    /// UINT32_MAX, then the place of each delimiter and line end that is not quoted.
    Buffer<std::uint32_t> bounds;
    std::size_t records = 0;
    bool openQuote = false;      ///< The text ends inside quotes.
    bool misplacedQuote = false; ///< Some cell goes on after its closing quote.
    bool ascii = true;
};

/// The text starts with a record, and 64 bytes after it can be read.
void tokenize(std::string_view text, const Dialect &dialect, Tokens &tokens);

/// How many bytes at the front of such a text are whole records.
std::size_t wholeRecords(std::string_view text, const Dialect &dialect);

} // namespace riffle::csv
