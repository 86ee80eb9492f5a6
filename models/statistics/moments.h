#pragma once

#include <cstdint>
#include <limits>
#include <span>

namespace riffle {

/// Stands for a figure that has no value, such as the mean of nothing.
constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// The mean and spread of some numbers, in a form that merges with that of others.
/// A weight counts as so many repeats of its row.
struct Moments
{
    double weight = 0; ///< Of the finite values; their number when there are no weights.
    /// Their mean is `centre + remainder`. Two doubles keep it precise far from zero.
    double centre = 0;
    double remainder = 0;
    double squares = 0; ///< The weighted sum of their squared distances from the mean.
    /// The infinities among the values, added up: 0, an infinity, or NaN for both kinds.
    double infinities = 0;

    void add(double value, double valueWeight = 1);
    void merge(const Moments &other);

    double mean() const;
    /// Divides by n.
    double deviation() const;
    /// Divides by n - 1.
    double sampleDeviation() const;
};

/// What is known exactly about any number of cells, in a few bytes. Dates and booleans count as
/// the numbers that Column::integers holds; text has the two counts only.
struct Totals
{
    std::uint64_t count = 0; ///< Cells with a value; for a tensor, elements.
    std::uint64_t missing = 0;
    Moments moments{};
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();
    /// The same with all their digits, where the values are whole.
    std::int64_t minInteger = INT64_MAX;
    std::int64_t maxInteger = INT64_MIN;

    /// `values` holds no NaN. `weights` is empty, or has one for each value.
    static Totals of(std::span<const double> values, std::span<const double> weights = {});
    /// Of `count` equal values that weigh `weight` in all.
    static Totals repeated(double value, std::uint64_t count, double weight);
    void merge(const Totals &other);

    /// From 0 to 1.
    double missingShare() const { return missing ? double(missing) / double(count + missing) : 0; }
};

} // namespace riffle
