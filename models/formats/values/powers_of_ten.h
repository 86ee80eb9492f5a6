#pragma once

#include <array>
#include <cmath>

namespace riffle {

constexpr int largestPowerOfTen = 120;

/// 10^n as the sum of two doubles, right to 96 bits, at index n + largestPowerOfTen.
struct PowersOfTen
{
    std::array<double, 2 * largestPowerOfTen + 1> high{};
    std::array<double, 2 * largestPowerOfTen + 1> low{};

    PowersOfTen()
    {
        const auto store = [this](int at, double rounded, double rest) {
            high[at] = rounded + rest;
            low[at] = rest - (high[at] - rounded);
        };
        store(largestPowerOfTen, 1, 0);
        for (int up = largestPowerOfTen, down = up; down > 0; ++up, --down) {
            const double product = high[up] * 10;
            store(up + 1, product, std::fma(high[up], 10, -product) + low[up] * 10);
            const double quotient = high[down] / 10;
            store(down - 1, quotient, (std::fma(quotient, -10, high[down]) + low[down]) / 10);
        }
    }
};

inline const PowersOfTen powersOfTen;

} // namespace riffle
