#include "statistics/moments.h"

#include "statistics/sums_simd.h"

#include <algorithm>
#include <cmath>

namespace riffle {

namespace {

/// The moments of values whose distances from `centre` add up to `distances`.
Moments momentsAround(double centre, double weight, Distances distances)
{
    const double remainder = distances.sum / weight;
    return {.weight = weight,
            .centre = centre,
            .remainder = remainder,
            .squares = std::isinf(distances.squares)
                           ? distances.squares
                           : std::max(0.0, distances.squares - distances.sum * remainder)};
}

Moments momentsOneByOne(std::span<const double> values, std::span<const double> weights)
{
    Moments moments;
    for (std::size_t i = 0; i < values.size(); ++i)
        moments.add(values[i], weights.empty() ? 1 : weights[i]);
    return moments;
}

Moments weightedMoments(std::span<const double> values, std::span<const double> weights)
{
    double weight = 0;
    double sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        weight += weights[i];
        sum += weights[i] * (values[i] - values[0]);
    }
    const double centre = values[0] + sum / weight;
    if (!std::isfinite(centre))
        return momentsOneByOne(values, weights);
    Distances distances;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double distance = values[i] - centre;
        distances.sum += weights[i] * distance;
        distances.squares += weights[i] * distance * distance;
    }
    return momentsAround(centre, weight, distances);
}

} // namespace

void Moments::add(double value, double valueWeight)
{
    if (valueWeight == 0)
        return;
    if (std::isinf(value))
        infinities += value;
    else
        merge({.weight = valueWeight, .centre = value});
}

// Chan's formula. The centre follows the mean, and the remainder keeps what its rounding loses.
void Moments::merge(const Moments &other)
{
    infinities += other.infinities;
    if (other.weight == 0)
        return;
    if (weight == 0) {
        *this = {other.weight, other.centre, other.remainder, other.squares, infinities};
        return;
    }
    const double share = other.weight / (weight + other.weight);
    const double gap = (other.centre - centre) + (other.remainder - remainder);
    squares += other.squares + gap * gap * weight * share;
    weight += other.weight;
    if (std::isinf(gap)) {
        centre = centre * (1 - share) + other.centre * share;
        return;
    }
    const double step = remainder + gap * share;
    const double moved = centre + step;
    remainder = step - (moved - centre);
    centre = moved;
}

double Moments::mean() const
{
    if (infinities != 0)
        return infinities;
    return weight > 0 ? centre + remainder : undefined;
}

double Moments::deviation() const
{
    return weight > 0 && infinities == 0 ? std::sqrt(squares / weight) : undefined;
}

double Moments::sampleDeviation() const
{
    return weight > 1 && infinities == 0 ? std::sqrt(squares / (weight - 1)) : undefined;
}

Totals Totals::of(std::span<const double> values, std::span<const double> weights)
{
    if (values.empty())
        return {};
    const Extent extent = extentOf(values);
    // Adding zero turns -0 into 0, so it does not matter which of them a vector's minimum keeps.
    Totals totals{.count = values.size(), .min = extent.min + 0.0, .max = extent.max + 0.0};
    const auto size = double(values.size());
    if (!weights.empty()) {
        totals.moments = weightedMoments(values, weights);
    } else if (extent.min == extent.max) {
        totals.moments.add(totals.min, size);
    } else if (std::isfinite(extent.sum) && std::isfinite(extent.max - extent.min)) {
        const double centre = extent.sum / size;
        totals.moments = momentsAround(centre, size, distancesFrom(centre, values));
    } else {
        totals.moments = momentsOneByOne(values, weights);
    }
    return totals;
}

Totals Totals::repeated(double value, std::uint64_t count, double weight)
{
    if (count == 0)
        return {};
    Totals totals{.count = count, .min = value, .max = value};
    totals.moments.add(value, weight);
    return totals;
}

void Totals::merge(const Totals &other)
{
    count += other.count;
    missing += other.missing;
    moments.merge(other.moments);
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    minInteger = std::min(minInteger, other.minInteger);
    maxInteger = std::max(maxInteger, other.maxInteger);
}

} // namespace riffle
