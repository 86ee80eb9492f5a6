#pragma once

#include "statistics/summary.h"

namespace riffle {

/// Some values that are known only to lie between `low` and `high`.
struct ValueSpan
{
    double low = 0;
    double high = 0;
    std::uint64_t count = 0;
    /// A value that most of them are known to have.
    double likely = undefined;
};

/// A column's numbers in ascending order, exactly or in narrow spans.
class Distribution
{
public:
    /// There is at least one span. `whole` says that all values are integers.
    Distribution(std::vector<ValueSpan> ascending, bool whole);

    /// Interpolates between the two nearest values, as NumPy and pandas do.
    Estimate quantile(double level) const;
    Histogram histogram() const;

private:
    Estimate valueAt(std::uint64_t rank) const;
    Histogram emptyHistogram() const;

    std::vector<ValueSpan> m_spans;
    std::vector<std::uint64_t> m_countThrough; ///< Of the values up to the end of each span.
    bool m_whole;
};

} // namespace riffle
