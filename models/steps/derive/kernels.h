#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// The inner loops of the steps. Every pointer is into a Buffer, whose padding they may touch.

namespace riffle {

/// (x - centre - remainder) / divisor. Two doubles keep a centre precise far from zero.
struct Scaling
{
    double centre = 0;
    double remainder = 0;
    double divisor = 1;

    double operator()(double value) const { return (value - centre - remainder) / divisor; }
};

void scaleReals(double *values, std::size_t count, Scaling scaling);
void scaleBytes(const char *values, std::size_t count, Scaling scaling, float *scaled);

/// NaN where the flag in `missing` is set.
void toReals(const std::int64_t *integers, const std::uint8_t *missing, std::size_t count,
             double *reals);

/// Copies the values that are not NaN and whose byte in `skip` is 0, and returns their number.
std::size_t keepPresent(const double *values, const std::uint8_t *skip, std::size_t count,
                        double *kept);

/// The fewest bytes (1, 2, 4 or 8) that hold each of the integers.
std::size_t narrowestWidth(const std::int64_t *integers, std::size_t count);
void narrowIntegers(const std::int64_t *integers, std::size_t count, std::size_t width, char *out);
void widenIntegers(const char *narrow, std::size_t count, std::size_t width, std::int64_t *out);

/// Touches nothing outside the two texts.
bool containsText(std::string_view text, std::string_view sought);

/// Narrows reals to floats. False when one of them is infinite as a float.
bool toFloats(const double *reals, std::size_t count, float *floats);

/// Turns `width` columns of `rows` floats, one after the other, into rows `stride` floats apart.
void columnsToRows(const float *columns, std::size_t width, std::size_t rows, float *out,
                   std::size_t stride);

} // namespace riffle
