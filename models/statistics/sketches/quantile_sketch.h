#pragma once

#include "statistics/sketches/distribution.h"

#include <bit>
#include <cmath>

namespace riffle {

/// Counts numbers in buckets whose width is a fixed small share of their distance from a centre.
/// When the buckets run out, neighbours merge.
class QuantileSketch
{
public:
    /// Takes its centre and finest width from `sample`, which it does not count.
    QuantileSketch(std::vector<double> sample, std::size_t bucketsEachSide);

    void prefetch(double value) const
    {
        const std::vector<std::uint64_t> &side = m_sides[value >= m_centre];
        __builtin_prefetch(
            side.data() + std::min<std::uint64_t>(bucketOf(value - m_centre), side.size()), 1);
    }

    void add(double value, std::uint64_t count)
    {
        const double distance = value - m_centre;
        std::vector<std::uint64_t> &side = m_sides[distance >= 0];
        const std::uint64_t bucket = bucketOf(distance);
        if (bucket < side.size()) [[likely]]
            side[bucket] += count;
        else
            addFar(value, count);
    }

    /// Narrowed to the least and greatest value that were added, and to integers if `whole`.
    std::vector<ValueSpan> spans(double min, double max, bool whole) const;

private:
    /// The bits of a double grow as its logarithm does, so the leading ones number the buckets.
    std::uint64_t bucketOf(double distance) const
    {
        return (std::bit_cast<std::uint64_t>(std::abs(distance) + m_offset)
                - std::bit_cast<std::uint64_t>(m_offset))
               >> m_shift;
    }
    double startOf(std::uint64_t bucket) const;
    void addFar(double value, std::uint64_t count);
    void mergeNeighbours();

    double m_centre = 0;
    double m_offset = 1; ///< Within this distance of the centre, all buckets are equally wide.
    int m_shift = 52 - 8;
    std::size_t m_mostBuckets;
    std::array<std::vector<std::uint64_t>, 2> m_sides; ///< Below the centre, and from it on.
    std::array<std::uint64_t, 2> m_infinities{};
};

} // namespace riffle
