#pragma once

#include "statistics/moments.h"

#include <map>
#include <vector>

namespace riffle {

/// The totals of each feature of a sparse tensor, with the zeros that are not stored counted in.
class SparseFeatures
{
public:
    /// The most features that a summary keeps apart, at 48 bytes each.
    static constexpr std::size_t widest = std::size_t(1) << 21;
    static constexpr std::size_t bytesEach = 48;

    explicit SparseFeatures(std::size_t width);

    /// Counts rows, whose stored elements then go to add().
    void addRows(std::uint64_t rows, double weight);
    /// NaN is a missing element.
    void add(std::size_t feature, double value, double weight);

    /// To be called some way ahead of add(), since a million features do not fit in the cache.
    void prefetch(std::size_t feature) const { __builtin_prefetch(m_stored.data() + feature, 1); }

    std::size_t size() const { return m_stored.size(); }
    Totals operator[](std::size_t feature) const;

private:
    /// A feature's stored finite values.
    struct Stored
    {
        std::uint64_t count = 0;
        double weight = 0;
        double mean = 0;
        double squares = 0;
        double min = std::numeric_limits<double>::infinity();
        double max = -std::numeric_limits<double>::infinity();
    };
    static_assert(sizeof(Stored) == bytesEach);

    /// Its missing and infinite ones, which few features have.
    struct Irregular
    {
        Totals totals{};
        double weight = 0;
    };

    std::vector<Stored> m_stored;
    std::map<std::size_t, Irregular> m_irregular;
    std::uint64_t m_rows = 0;
    double m_weight = 0;
};

} // namespace riffle
