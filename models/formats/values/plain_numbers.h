#pragma once

#include "formats/values/cell_run.h"

namespace riffle {

/// In place of a missing flag: the cell is left to the general parser.
constexpr std::uint8_t declinedCell = 2;

/// Converts the cells that are plain numbers, with vector instructions, into whichever of
/// `integers` and `reals` is set. Each row's flag becomes 0, 1 for an empty cell, or declinedCell.
/// All outputs have Buffer's padding. Returns whether any cell was declined.
bool parsePlainNumbers(const CellRun &cells, char decimalMark, std::int64_t *integers,
                       double *reals, std::uint8_t *flags);

} // namespace riffle
