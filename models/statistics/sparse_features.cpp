#include "statistics/sparse_features.h"

#include <algorithm>
#include <cmath>

namespace riffle {

SparseFeatures::SparseFeatures(std::size_t width)
    : m_stored(width)
{
}

void SparseFeatures::addRows(std::uint64_t rows, double weight)
{
    m_rows += rows;
    m_weight += weight;
}

void SparseFeatures::add(std::size_t feature, double value, double weight)
{
    if (!std::isfinite(value)) {
        Irregular &irregular = m_irregular[feature];
        irregular.totals.merge(std::isnan(value) ? Totals{.missing = 1}
                                                 : Totals::repeated(value, 1, weight));
        irregular.weight += weight;
        return;
    }
    Stored &stored = m_stored.at(feature);
    ++stored.count;
    stored.min = std::min(stored.min, value);
    stored.max = std::max(stored.max, value);
    if (weight == 0)
        return;
    stored.weight += weight;
    const double gap = value - stored.mean;
    stored.mean += gap * (weight / stored.weight);
    stored.squares += weight * gap * (value - stored.mean);
}

Totals SparseFeatures::operator[](std::size_t feature) const
{
    const Stored &stored = m_stored[feature];
    Totals totals{
        .count = stored.count,
        .moments = {.weight = stored.weight, .centre = stored.mean, .squares = stored.squares},
        .min = stored.min,
        .max = stored.max};
    double weightOfZeros = m_weight - stored.weight;
    if (const auto found = m_irregular.find(feature); found != m_irregular.end()) {
        totals.merge(found->second.totals);
        weightOfZeros -= found->second.weight;
    }
    totals.merge(
        Totals::repeated(0, m_rows - totals.count - totals.missing, std::max(0.0, weightOfZeros)));
    return totals;
}

} // namespace riffle
