#pragma once

#include "formats/read_options.h"

#include <string>
#include <vector>

namespace riffle {

/// How the cells of one column of text are turned into values. A cell that does not fit it is a
/// misfit, which either refutes a guess or is an error.
struct Spelling
{
    Type type = Type::Text;
    char decimalMark = '.';
    bool grouped = false;                 ///< Numbers may have thousands separators.
    std::optional<DateOrder> dateOrder{}; ///< When unset, 03/04/2024 is a misfit.
    /// The user chose the type, so 007 and 7.0 are the integer 7, and 1, yes and t are true.
    bool chosen = false;
    /// Text only because no value has been seen: any value is a misfit.
    bool vacant = false;
    std::string unit{}; ///< What numbers may have beside them, which is left out.
    std::vector<std::string> missingMarks{}; ///< The user's, beside the usual ones.

    bool isMissingMark(std::string_view text) const
    {
        return std::ranges::find(missingMarks, text) != missingMarks.end();
    }
    /// Whether some cells must not be copied as they stand.
    bool editsCells() const { return !missingMarks.empty() || !unit.empty(); }
    /// Fills in what the options leave open.
    void reportTo(ReadOptions &detected) const
    {
        if (!detected.decimalMark && (type == Type::Real || grouped))
            detected.decimalMark = decimalMark;
        if (!detected.dateOrder)
            detected.dateOrder = dateOrder;
    }
    bool operator==(const Spelling &) const = default;
};

} // namespace riffle
