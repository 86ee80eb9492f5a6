#pragma once

#include "statistics/moments.h"
#include "statistics/value_key.h"

#include <array>

namespace riffle {

/// Gathers the repeats among one batch's values, so that little is left to do in row order. It
/// appends to `counted`, where a value may still appear more than once.
class ValueCounter
{
public:
    /// `totals` has the least and greatest of the values.
    void countNumbers(std::span<const double> values, const Totals &totals,
                      Buffer<Counted> &counted);
    /// For integers that no double holds.
    void countIntegers(std::span<const std::int64_t> values, Buffer<Counted> &counted);
    /// Also appends each entry's text to `texts`, as a view into the column.
    void countTexts(const Column &column, Buffer<Counted> &counted,
                    Buffer<std::string_view> &texts);
    /// Each value appears once, in ascending order.
    void countBytes(std::string_view bytes, Buffer<Counted> &counted);

private:
    template<typename KeyAt, typename OnNew>
    void countKeys(std::size_t size, Buffer<Counted> &counted, KeyAt keyAt, OnNew onNew);
    bool countNeighbours(std::span<const double> values, double min, std::size_t range,
                         Buffer<Counted> &counted);

    static constexpr int recentBits = 12;
    /// For each hash, the entry that last had it. Stale ones do no harm: their key differs.
    std::array<std::uint32_t, std::size_t(1) << recentBits> m_recent{};
    Buffer<std::uint32_t> m_tallies;
};

} // namespace riffle
