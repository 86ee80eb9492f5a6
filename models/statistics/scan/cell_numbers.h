#pragma once

#include "core/column.h"
#include "statistics/moments.h"

#include <span>

namespace riffle {

/// Row numbers within a batch.
using RowList = std::span<const std::uint32_t>;

/// The numbers in some cells of a column, as doubles with nothing missing among them. It keeps its
/// memory from one use to the next.
class CellNumbers
{
public:
    /// Takes all rows, or those listed. `rowWeights` is empty, or has one for each row of the
    /// column. The column must outlive the use of what was taken.
    void take(const Column &column, const Field &field, std::span<const double> rowWeights,
              std::optional<RowList> rows = std::nullopt);

    Totals totals() const;
    /// Without the zeros that a sparse tensor leaves out.
    std::span<const double> values() const { return m_values; }
    /// The same values, where the column holds them as 64-bit integers.
    std::span<const std::int64_t> integers() const { return m_integers; }
    std::uint64_t unstoredZeros() const { return m_zeros; }

private:
    template<typename Number>
    void append(const Number *numbers, std::size_t count, double weight);
    void takeRow(const Column &column, const Field &field, std::size_t row, double weight);
    void takeScalars(const Column &column, std::span<const double> rowWeights,
                     std::optional<RowList> rows);
    Totals totalsOfLargeIntegers() const;

    std::span<const double> m_values;
    std::span<const double> m_weights;
    std::span<const std::int64_t> m_integers;
    std::uint64_t m_missing = 0;
    std::uint64_t m_texts = 0;
    std::uint64_t m_zeros = 0;
    double m_weightOfZeros = 0;
    bool m_weighted = false;

    Buffer<double> m_valueStore;
    Buffer<double> m_weightStore;
    Buffer<std::int64_t> m_integerStore;
};

/// What a summary counts a column's values as: a tensor's elements are integers or reals.
Type valueTypeOf(const Field &field);

} // namespace riffle
