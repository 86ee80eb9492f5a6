#include "statistics/scan/cell_numbers.h"

#include "statistics/sums_simd.h"
#include "statistics/value_key.h"

#include <cmath>

namespace riffle {

namespace {

/// Copies the cells of `rows`, or of all rows, that are not missing.
template<typename T>
std::span<const T> presentCells(const T *cells, const Column &column, std::optional<RowList> rows,
                                Buffer<T> &store)
{
    const std::size_t count = rows ? rows->size() : column.size();
    store.resize(count);
    T *out = store.data();
    if (!rows)
        return {out, copyPresent(cells, column.missing, out)};
    const std::uint8_t *missing = column.missing.data();
    for (const std::uint32_t row : *rows) {
        *out = cells[row];
        out += !missing[row];
    }
    return {store.data(), out};
}

} // namespace

Type valueTypeOf(const Field &field)
{
    if (field.type != Type::Tensor)
        return field.type;
    const bool fitsIntegers = field.element != Element::F32 && field.element != Element::F64
                              && field.element != Element::U64;
    return fitsIntegers ? Type::Integer : Type::Real;
}

void CellNumbers::take(const Column &column, const Field &field, std::span<const double> rowWeights,
                       std::optional<RowList> rows)
{
    m_values = m_weights = {};
    m_integers = {};
    m_missing = m_texts = m_zeros = 0;
    m_weightOfZeros = 0;
    m_weighted = !rowWeights.empty();
    if (column.type != Type::Tensor) {
        takeScalars(column, rowWeights, rows);
        return;
    }
    m_valueStore.clear();
    m_weightStore.clear();
    m_integerStore.clear();
    for (std::size_t i = 0; i < (rows ? rows->size() : column.size()); ++i) {
        const std::size_t row = rows ? (*rows)[i] : i;
        takeRow(column, field, row, m_weighted ? rowWeights[row] : 1);
    }
    m_values = m_valueStore;
    m_weights = m_weightStore;
    m_integers = m_integerStore;
}

void CellNumbers::takeScalars(const Column &column, std::span<const double> rowWeights,
                              std::optional<RowList> rows)
{
    if (rows) {
        for (const std::uint32_t row : *rows)
            m_missing += column.missing[row];
    } else if (std::memchr(column.missing.data(), 1, column.size())) {
        m_missing = column.missingCount();
    }
    const auto present = [&]<typename T>(const T *cells, Buffer<T> &store) {
        return rows || m_missing > 0 ? presentCells(cells, column, rows, store)
                                     : std::span(cells, column.size());
    };

    if (isTextual(column.type)) {
        m_texts = (rows ? rows->size() : column.size()) - m_missing;
        return;
    }
    if (m_weighted)
        m_weights = present(rowWeights.data(), m_weightStore);
    if (column.type == Type::Real) {
        m_values = present(column.reals.data(), m_valueStore);
        return;
    }
    m_integers = present(column.integers.data(), m_integerStore);
    m_valueStore.resize(m_integers.size());
    convertToReals(m_integers, m_valueStore.data());
    m_values = m_valueStore;
}

template<typename Number>
void CellNumbers::append(const Number *numbers, std::size_t count, double weight)
{
    double *const start = m_valueStore.extend(count);
    double *out = start;
    for (std::size_t i = 0; i < count; ++i) {
        *out = double(numbers[i]);
        out += std::is_integral_v<Number> || !std::isnan(*out);
    }
    const auto kept = std::size_t(out - start);
    m_valueStore.resize(m_valueStore.size() - count + kept);
    m_missing += count - kept;
    if (m_weighted)
        std::fill_n(m_weightStore.extend(kept), kept, weight);
    if constexpr (std::is_same_v<Number, std::int64_t>)
        m_integerStore.append({numbers, count});
}

void CellNumbers::takeRow(const Column &column, const Field &field, std::size_t row, double weight)
{
    const std::size_t size = field.elementsPerCell();
    if (column.missing[row]) {
        m_missing += size;
    } else if (column.isSparse()) {
        const std::size_t stored = column.starts[row + 1] - column.starts[row];
        append(column.reals.data() + column.starts[row], stored, weight);
        m_zeros += size - stored;
        m_weightOfZeros += weight * double(size - stored);
    } else {
        withElement(field.element, [&]<typename Number>(Number) {
            append(reinterpret_cast<const Number *>(column.elements.data()) + row * size, size,
                   weight);
        });
    }
}

Totals CellNumbers::totals() const
{
    Totals totals = Totals::of(m_values, m_weights);
    if (totals.count > 0) {
        const bool small = std::max(-totals.min, totals.max) < double(exactIntegers);
        if (small) {
            totals.minInteger = std::int64_t(totals.min);
            totals.maxInteger = std::int64_t(totals.max);
        } else if (!m_integers.empty()) {
            totals = totalsOfLargeIntegers();
        }
    }
    if (m_zeros > 0)
        totals.merge(Totals::repeated(0, m_zeros, m_weightOfZeros));
    totals.count += m_texts;
    totals.missing = m_missing;
    return totals;
}

/// Doubles would round these, but not their distances from the least.
Totals CellNumbers::totalsOfLargeIntegers() const
{
    const auto [least, greatest] = std::ranges::minmax(m_integers);
    const std::int64_t base = least & ~std::int64_t(0xFFF); // Few enough bits for a double.
    std::vector<double> distances;
    distances.reserve(m_integers.size());
    for (const std::int64_t value : m_integers)
        distances.push_back(double(std::uint64_t(value) - std::uint64_t(base)));

    Totals totals = Totals::of(distances, m_weights);
    totals.moments.remainder += totals.moments.centre;
    totals.moments.centre = double(base);
    totals.min = double(totals.minInteger = least);
    totals.max = double(totals.maxInteger = greatest);
    return totals;
}

} // namespace riffle
