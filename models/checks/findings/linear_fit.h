#pragma once

#include <optional>
#include <vector>

namespace riffle {

/// Columns of equal length, with NaN where a value is missing.
using NumberColumns = std::vector<const std::vector<double> *>;

/// A constant plus multiples of some columns.
struct LinearFit
{
    struct Term
    {
        std::size_t column = 0;
        double factor = 0;
    };

    std::vector<Term> terms{};
    double constant = 0;
    std::size_t rows = 0; ///< In which it was found to hold.

    double valueAt(const NumberColumns &columns, std::size_t row) const;
};

/// The formula that gives `target` in every row that has its values, if there is one and the rows
/// are too many for that to be an accident.
std::optional<LinearFit> exactLinearFit(const NumberColumns &columns,
                                        const std::vector<double> &target);

} // namespace riffle
