#pragma once

#include <cstdint>
#include <span>

// Sums are taken in sixteen lanes at any vector width, so every processor gives the same bits.

namespace riffle {

struct Extent
{
    double min = 0;
    double max = 0;
    double sum = 0;
};

struct Distances
{
    double sum = 0;
    double squares = 0;
};

/// `values` is not empty and holds no NaN.
Extent extentOf(std::span<const double> values);
Distances distancesFrom(double centre, std::span<const double> values);
std::size_t countEqual(double wanted, std::span<const double> values);
void convertToReals(std::span<const std::int64_t> integers, double *reals);
/// Copies the eight-byte cells that are not missing, and returns how many. All have Buffer's
/// padding.
std::size_t copyPresent(const void *cells, std::span<const std::uint8_t> missing, void *out);

} // namespace riffle
