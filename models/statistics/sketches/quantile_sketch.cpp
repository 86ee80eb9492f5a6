#include "statistics/sketches/quantile_sketch.h"

#include <algorithm>

namespace riffle {

namespace {

constexpr double largestReal = std::numeric_limits<double>::max();

double nthSmallest(std::vector<double> &values, std::size_t rank)
{
    std::ranges::nth_element(values, values.begin() + std::ptrdiff_t(rank));
    return values[rank];
}

} // namespace

QuantileSketch::QuantileSketch(std::vector<double> sample, std::size_t bucketsEachSide)
    : m_mostBuckets(bucketsEachSide)
{
    std::erase_if(sample, [](double value) { return std::abs(value) > 1e290; });
    if (sample.empty())
        return;
    const double median = nthSmallest(sample, sample.size() / 2);
    const double spread =
        nthSmallest(sample, sample.size() * 3 / 4) - nthSmallest(sample, sample.size() / 4);
    // Around zero the error is relative, which suits all but values that crowd far away from it.
    m_centre = std::abs(median) > 2 * spread ? median : 0;
    m_offset = std::bit_cast<double>(std::bit_cast<std::uint64_t>(std::max(spread / 8, 1e-300))
                                     >> 52 << 52);
}

void QuantileSketch::addFar(double value, std::uint64_t count)
{
    if (std::isinf(value)) {
        m_infinities[value > 0] += count;
        return;
    }
    const double distance = value - m_centre;
    while (bucketOf(distance) >= m_mostBuckets)
        mergeNeighbours();
    std::vector<std::uint64_t> &side = m_sides[distance >= 0];
    side.resize(std::max<std::size_t>(side.size(), bucketOf(distance) + 1));
    side[bucketOf(distance)] += count;
}

void QuantileSketch::mergeNeighbours()
{
    ++m_shift;
    for (std::vector<std::uint64_t> &side : m_sides) {
        side.resize(side.size() + side.size() % 2);
        for (std::size_t i = 0; i < side.size(); i += 2)
            side[i / 2] = side[i] + side[i + 1];
        side.resize(side.size() / 2);
    }
}

double QuantileSketch::startOf(std::uint64_t bucket) const
{
    const std::uint64_t bits = std::bit_cast<std::uint64_t>(m_offset) + (bucket << m_shift);
    return std::bit_cast<double>(std::min(bits, std::bit_cast<std::uint64_t>(largestReal)))
           - m_offset;
}

std::vector<ValueSpan> QuantileSketch::spans(double min, double max, bool whole) const
{
    std::vector<ValueSpan> spans;
    const auto addSpan = [&](double from, double to, std::uint64_t count) {
        if (count == 0)
            return;
        // Rounding may have carried a value just over the edge of its bucket.
        const double slack = (to - from) * 1e-9;
        const double low = std::max({min, -largestReal, m_centre + (from - slack)});
        const double high = std::min({max, largestReal, m_centre + (to + slack)});
        spans.push_back({whole ? std::ceil(low) : low, whole ? std::floor(high) : high, count});
    };
    if (m_infinities[0] > 0)
        spans.push_back({min, min, m_infinities[0]});
    for (std::size_t bucket = m_sides[0].size(); bucket-- > 0;)
        addSpan(-startOf(bucket + 1), -startOf(bucket), m_sides[0][bucket]);
    for (std::size_t bucket = 0; bucket < m_sides[1].size(); ++bucket)
        addSpan(startOf(bucket), startOf(bucket + 1), m_sides[1][bucket]);
    if (m_infinities[1] > 0)
        spans.push_back({max, max, m_infinities[1]});
    return spans;
}

} // namespace riffle
