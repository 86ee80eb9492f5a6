#include "statistics/sketches/distribution.h"

#include "statistics/charts/chart.h"

#include <algorithm>
#include <cmath>

namespace riffle {

namespace {

/// The number of the bin that holds `value`, and how far into it that is. A decimal such as 0.24
/// belongs to the bin that starts there, however it was rounded.
double binPosition(const Histogram &histogram, double value)
{
    return (value - histogram.from) / histogram.width + 1e-9;
}

double &binAt(Histogram &histogram, double position)
{
    if (position < 0)
        return histogram.below;
    if (position >= double(histogram.counts.size()))
        return histogram.above;
    return histogram.counts[std::size_t(position)];
}

/// Shares `count` out evenly between two positions.
void spreadOver(Histogram &histogram, double from, double to, double count)
{
    const auto end = double(histogram.counts.size());
    for (double at = from; at < to;) {
        const double next = at >= end ? to : std::min(to, at < 0 ? 0 : std::floor(at) + 1);
        binAt(histogram, at) += count * (next - at) / (to - from);
        at = next;
    }
}

} // namespace

Distribution::Distribution(std::vector<ValueSpan> ascending, bool whole)
    : m_spans(std::move(ascending))
    , m_whole(whole)
{
    std::uint64_t count = 0;
    m_countThrough.reserve(m_spans.size());
    for (const ValueSpan &span : m_spans)
        m_countThrough.push_back(count += span.count);
}

Estimate Distribution::valueAt(std::uint64_t rank) const
{
    const auto through = std::ranges::upper_bound(m_countThrough, rank);
    const ValueSpan &span = m_spans[std::size_t(through - m_countThrough.begin())];
    if (span.low == span.high)
        return {.value = span.low};
    const double share = 1 - (double(*through - rank) - 0.5) / double(span.count);
    double value = std::isnan(span.likely) ? std::lerp(span.low, span.high, share) : span.likely;
    if (m_whole)
        value = std::round(value);
    return {value, std::max(value - span.low, span.high - value)};
}

Estimate Distribution::quantile(double level) const
{
    const double rank = level * double(m_countThrough.back() - 1);
    const double share = rank - std::floor(rank);
    const Estimate below = valueAt(std::uint64_t(rank));
    if (share == 0)
        return below;
    const Estimate above = valueAt(std::uint64_t(rank) + 1);
    const bool infinite = std::isinf(below.value) || std::isinf(above.value);
    return {infinite ? below.value + above.value : std::lerp(below.value, above.value, share),
            std::lerp(below.error, above.error, share)};
}

Histogram Distribution::emptyHistogram() const
{
    const auto isFinite = [](const ValueSpan &span) { return std::isfinite(span.low); };
    const auto first = std::ranges::find_if(m_spans, isFinite);
    if (first == m_spans.end())
        return {};
    double low = first->low;
    double high = std::find_if(m_spans.rbegin(), m_spans.rend(), isFinite)->high;

    const double bulkLow = quantile(0.01).value;
    const double bulkHigh = quantile(0.99).value;
    if (const double bulk = bulkHigh - bulkLow; bulk > 0 && high - low > 8 * bulk) {
        low = std::max(low, bulkLow - bulk);
        high = std::min(high, bulkHigh + bulk);
    }

    const double bins = std::clamp(2 * std::sqrt(double(m_countThrough.back())), 12.0, 62.0);
    const double finest = std::max(m_whole ? 1 : 1e-300, std::abs(low) * 1e-14);
    Histogram histogram;
    histogram.width = roundStep(std::max(finest, low == high ? 1 : high / bins - low / bins));
    histogram.from = std::floor(low / histogram.width + 1e-9) * histogram.width;
    if (binPosition(histogram, low) < 0)
        histogram.from = low;
    histogram.counts.resize(std::size_t(std::min(63.0, binPosition(histogram, high))) + 1);
    return histogram;
}

Histogram Distribution::histogram() const
{
    Histogram histogram = emptyHistogram();
    for (const ValueSpan &span : m_spans) {
        const bool isPoint = span.low == span.high || !std::isnan(span.likely);
        const double from =
            binPosition(histogram, std::isnan(span.likely) ? span.low : span.likely);
        const double to = binPosition(histogram, m_whole ? span.high + 1 : span.high);
        if (isPoint || !(to > from) || std::isinf(to - from))
            binAt(histogram, from) += double(span.count);
        else
            spreadOver(histogram, from, to, double(span.count));
        histogram.exact = histogram.exact && span.low == span.high;
    }
    return histogram;
}

} // namespace riffle
