#pragma once

#include <cstddef>

namespace riffle {

/// What the length of dotProduct()'s arrays must be a multiple of.
constexpr std::size_t dotStride = 32;

/// Adds up in the same order at any vector width.
double dotProduct(const float *a, const float *b, std::size_t size);

} // namespace riffle
