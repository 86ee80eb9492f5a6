#pragma once

#include "steps/step.h"

namespace riffle {

/// The finaliser of SplitMix64: a permutation of 64 bits in which each bit affects all the others.
constexpr std::uint64_t mixBits(std::uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// A random number for each row. Every stage can be undone, so no two rows share one.
/// Saved recipes depend on these exact numbers: they must never change.
class RowHash
{
public:
    explicit constexpr RowHash(Seed seed)
        : m_inner(absorb(absorb(absorb(0, seed.value), seed.step), seed.epoch))
        , m_outer(absorb(m_inner, seed.value))
    {
    }

    constexpr std::uint64_t operator()(std::uint64_t row) const
    {
        return mixBits(mixBits(m_inner + row * golden) ^ m_outer);
    }

private:
    static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;

    static constexpr std::uint64_t absorb(std::uint64_t state, std::uint64_t word)
    {
        return mixBits((state ^ word) + golden);
    }

    std::uint64_t m_inner;
    std::uint64_t m_outer;
};

} // namespace riffle
