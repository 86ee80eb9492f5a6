#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace riffle::csv {

/// The text of one column of a batch.
struct SpelledColumn
{
    const std::string_view *texts = nullptr;
    const std::uint8_t *missing = nullptr; ///< Null where an empty cell is never plain.
};

/// The most that putPlainCells() writes for a cell, with its delimiter.
constexpr std::size_t longestPlainCell = 32;

/// Writes the row's cells, each with the first of the delimiters after it, for as long as one look
/// shows that they need no quotes. Returns how many, and moves `out` past them.
std::size_t putPlainCells(std::span<const SpelledColumn> columns, std::size_t row,
                          std::array<char, 5> delimiters, char *&out);

/// Writes a row for each of `ends`, and notes there where it ends. They are looked at only
/// afterwards, all at once. False unless every cell is short and has no blank and nothing that
/// needs quotes.
bool putPlainRows(std::span<const SpelledColumn> columns, std::size_t firstRow,
                  std::span<char *> ends, std::array<char, 5> delimiters, char *out);

/// Whether the text holds one of the delimiters, a quote or a line end.
bool holdsSpecial(std::string_view text, std::array<char, 5> delimiters);

} // namespace riffle::csv
