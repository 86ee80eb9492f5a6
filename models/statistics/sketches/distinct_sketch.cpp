#include "statistics/sketches/distinct_sketch.h"

#include <cmath>
#include <numbers>

namespace riffle {

namespace {

/// What the empty registers contribute, given their share, in Ertl's estimator.
double termOfEmpty(double share)
{
    double term = share;
    double factor = 1;
    for (double before = -1; term != before; factor *= 2) {
        before = term;
        share *= share;
        term += share * factor;
    }
    return term;
}

} // namespace

Estimate DistinctSketch::estimate() const
{
    std::array<std::size_t, 66> withRank{};
    for (const std::uint8_t rank : m_ranks)
        ++withRank[rank];
    if (withRank[0] == m_ranks.size())
        return {.value = 0};

    const auto registers = double(m_ranks.size());
    double sum = 0;
    for (std::size_t rank = withRank.size() - 1; rank > 0; --rank)
        sum = (sum + double(withRank[rank])) / 2;
    sum += registers * termOfEmpty(double(withRank[0]) / registers);
    const double value = registers * registers / (2 * std::numbers::ln2 * sum);
    return {std::round(value), std::ceil(3 * 1.04 / std::sqrt(registers) * value)};
}

} // namespace riffle
