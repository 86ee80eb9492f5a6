#pragma once

#include "core/column.h"
#include "formats/values/cell_run.h"
#include "formats/values/spelling.h"

namespace riffle {

struct ParseOutcome
{
    std::optional<std::size_t> firstMisfit{}; ///< Its row. Every misfit is missing in the result.
    bool hugeIntegers = false;                ///< Some would not survive as reals.
};

/// Stopping at a misfit leaves the rest of the column undefined.
enum class AtMisfit : std::uint8_t { Stop, GoOn };

/// Fills `out` with the cells' values.
ParseOutcome parseColumn(const CellRun &cells, const Spelling &spelling, Column &out,
                         AtMisfit atMisfit = AtMisfit::Stop);

/// Fills `out` with the cells' own text. Those that count as missing are flagged, and keep their
/// spelling (?, NA) unless it is one of the user's marks.
void spellColumn(const CellRun &cells, const Spelling &spelling, Column &out);

/// Stores one cell's value in a column that is sized for it and has the spelling's type, which is
/// not text. False, and a missing value, for a misfit.
bool parseCell(std::string_view text, const Spelling &spelling, Column &out, std::size_t row);

} // namespace riffle
