#pragma once

#include "statistics/summary.h"

#include <bit>

namespace riffle {

/// Estimates how many distinct hashes it was given (HyperLogLog).
class DistinctSketch
{
public:
    /// `registers` is a power of two, of one byte each.
    explicit DistinctSketch(std::size_t registers)
        : m_ranks(registers)
    {
    }

    void prefetch(std::uint64_t hash) const
    {
        __builtin_prefetch(&m_ranks[hash & (m_ranks.size() - 1)]);
    }

    void add(std::uint64_t hash)
    {
        std::uint8_t &rank = m_ranks[hash & (m_ranks.size() - 1)];
        const auto zeros = std::uint8_t(std::countl_zero(hash) + 1);
        if (zeros > rank)
            rank = zeros;
    }

    /// The error is three standard errors, so the truth lies outside it 3 times in 1,000.
    Estimate estimate() const;

private:
    std::vector<std::uint8_t> m_ranks;
};

} // namespace riffle
