#include "steps/fit/training_numbers.h"

#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/derive/kernels.h"
#include "steps/fit/fitted_rows.h"
#include "steps/fit/pool.h"
#include "steps/parts.h"

#include <cmath>

namespace riffle {

namespace {

/// Images are mostly bytes, which are quicker to count than to convert.
Totals totalsOfBytes(const Column &tensor, std::size_t width, const FittedRows &fitted)
{
    constexpr std::size_t ways = 4; // Runs of one value would wait on one counter.
    std::array<std::array<std::uint32_t, 256>, ways> counts{};
    for (std::size_t row = 0; row < tensor.size(); ++row) {
        if (fitted.skip[row] || tensor.missing[row])
            continue;
        const char *cell = tensor.elements.data() + row * width;
        for (std::size_t element = 0; element < width; ++element)
            ++counts[element % ways][std::uint8_t(cell[element])];
    }
    std::vector<double> values;
    std::vector<double> repeats;
    std::uint64_t count = 0;
    for (std::size_t value = 0; value < 256; ++value) {
        std::uint64_t times = 0;
        for (const auto &way : counts)
            times += way[value];
        if (times > 0) {
            values.push_back(double(value));
            repeats.push_back(double(times));
            count += times;
        }
    }
    Totals totals = Totals::of(values, repeats);
    totals.count = count;
    return totals;
}

Totals totalsAsAWhole(const Batch &batch, std::size_t column, const FittedRows &fitted,
                      Column &scratch, Buffer<double> &kept)
{
    const Field &field = batch.schema()[column];
    const bool weighted = fitted.weights.size() > 0;
    if (!weighted && field.type != Type::Tensor) {
        const Column &values = editableReals(batch, column, scratch);
        kept.resize(values.size());
        kept.resize(keepPresent(values.reals.data(), fitted.skip.data(), kept.size(), kept.data()));
        return Totals::of(kept);
    }
    if (!weighted && field.element == Element::U8)
        return totalsOfBytes(batch.values(column, scratch), field.elementsPerCell(), fitted);

    kept.clear();
    Buffer<double> weights;
    forEachNumber(batch, column, fitted, [&](std::size_t, double value, std::size_t row) {
        if (std::isnan(value))
            return;
        kept.append(value);
        if (weighted)
            weights.append(fitted.weight(row));
    });
    return Totals::of(kept, weights);
}

/// Adds up the values of features that are fitted apart.
class ElementTotals
{
public:
    struct Entry
    {
        std::size_t element;
        double value;
        double weight;
    };

    ElementTotals(std::vector<Totals> &totals, bool sparse)
        : m_totals(totals)
        , m_storedWeights(sparse ? totals.size() : 0)
    {
    }

    void add(std::span<const Entry> entries, const Totals &rows)
    {
        m_rows.count += rows.count;
        m_rows.moments.weight += rows.moments.weight;
        for (const auto &[element, value, weight] : entries) {
            Totals &totals = m_totals[element];
            if (!m_storedWeights.empty())
                m_storedWeights[element] += weight;
            if (std::isnan(value)) {
                ++totals.missing;
                continue;
            }
            ++totals.count;
            totals.moments.add(value, weight);
            totals.min = std::min(totals.min, value);
            totals.max = std::max(totals.max, value);
        }
    }

    void addUnstoredZeros()
    {
        for (std::size_t element = 0; element < m_storedWeights.size(); ++element) {
            Totals &totals = m_totals[element];
            Totals zeros{.count = m_rows.count - totals.count - totals.missing, .min = 0, .max = 0};
            zeros.moments.weight = std::max(0.0, m_rows.moments.weight - m_storedWeights[element]);
            if (zeros.count > 0)
                totals.merge(zeros);
        }
    }

private:
    std::vector<Totals> &m_totals;
    std::vector<double> m_storedWeights;
    Totals m_rows;
};

void requireFinite(const std::vector<Totals> &features, const QString &column)
{
    for (const Totals &totals : features) {
        if (totals.count > 0 && !std::isfinite(totals.min + totals.max + totals.moments.squares)) {
            throw Error({.column = column},
                        tr("It holds a value that is infinite, or far too large for float32."),
                        tr("Mark such values as missing, or clip them with a computed column."));
        }
    }
}

/// Of one feature, in some consecutive rows.
struct FeatureTotals
{
    std::size_t column = 0;
    std::size_t feature = 0;
    Totals totals{};
};

/// Images nearly always span all that a byte can hold, and then further rows cannot move their
/// extremes.
class ByteRanges
{
public:
    struct AllFull
    {
    };

    ByteRanges(const Schema &schema, const std::vector<NumberColumn> &columns, Figures figures)
    {
        const auto isBytes = [&](const NumberColumn &chosen) {
            const Field &field = schema[chosen.column];
            return chosen.features == 1 && field.type == Type::Tensor
                   && field.element == Element::U8;
        };
        if (figures == Figures::Extremes && std::ranges::all_of(columns, isBytes))
            m_totals.resize(columns.size());
    }

    /// Throws AllFull when no more need be read.
    void add(std::size_t column, const Totals &totals)
    {
        if (m_totals.empty())
            return;
        m_totals[column].merge(totals);
        if (std::ranges::all_of(m_totals, [](const Totals &seen) {
                return seen.min == 0 && seen.max == UINT8_MAX;
            }))
            throw AllFull();
    }

private:
    std::vector<Totals> m_totals;
};

/// A column that is fitted as a whole gives totals for each batch. So they are merged in the same
/// order, and round alike, however the table is divided among machines.
void gatherTotals(Source &source, const std::vector<NumberColumn> &columns,
                  std::optional<std::size_t> weight, Job &job,
                  const std::function<void(const FeatureTotals &)> &take)
{
    const auto schema = source.schema();
    const auto partsAt = partColumn(*schema);
    PerFeature<Totals> totals(columns.size());
    std::vector<ElementTotals> apart;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        totals[i].resize(columns[i].features);
        apart.emplace_back(totals[i], (*schema)[columns[i].column].sparse);
    }
    const auto isWhole = [&](std::size_t i) {
        return columns[i].features == 1 && !(*schema)[columns[i].column].sparse;
    };

    struct Share
    {
        Totals totals;
        Buffer<ElementTotals::Entry> entries;
    };
    source.scan(job, {.bytesPerWorker = 8 * MiB}, [&](const Batch &batch, std::size_t) {
        const FittedRows fitted(batch, partsAt, weight);
        Column scratch;
        Buffer<double> kept;
        auto shares = std::make_shared<std::vector<Share>>(columns.size());
        for (std::size_t i = 0; i < columns.size(); ++i) {
            Share &share = (*shares)[i];
            const auto keep = [&](std::size_t element, double value, std::size_t row) {
                share.entries.append({element, value, fitted.weight(row)});
            };
            share.totals = isWhole(i)
                               ? totalsAsAWhole(batch, columns[i].column, fitted, scratch, kept)
                               : forEachNumber(batch, columns[i].column, fitted, keep);
        }
        return [&, shares] {
            for (std::size_t i = 0; i < columns.size(); ++i) {
                if (isWhole(i))
                    take({i, 0, (*shares)[i].totals});
                else
                    apart[i].add((*shares)[i].entries, (*shares)[i].totals);
            }
        };
    });

    for (std::size_t i = 0; i < columns.size(); ++i) {
        apart[i].addUnstoredZeros();
        for (std::size_t feature = 0; !isWhole(i) && feature < totals[i].size(); ++feature)
            take({i, feature, totals[i][feature]});
    }
}

} // namespace

NumberColumn numberColumn(const Schema &schema, std::size_t column, bool eachElement)
{
    constexpr std::size_t bytesPerFeature = 320;
    const Field &field = schema[column];
    const bool apart = field.type == Type::Tensor && (eachElement || field.sparse);
    const std::size_t features = apart ? field.elementsPerCell() : 1;
    if (features > std::max(resources().memory, 64 * MiB) / bytesPerFeature) {
        throw Error({.column = field.name},
                    tr("Fitting its %1 features takes about %2 of memory.")
                        .arg(grouped(features), byteSize(features * bytesPerFeature)),
                    tr("Raise the memory budget, or leave the column unscaled."));
    }
    return {column, features};
}

PerFeature<Totals> trainingTotals(Source &source, const std::vector<NumberColumn> &columns,
                                  std::optional<std::size_t> weight, Job &job, Figures figures)
{
    PerFeature<Totals> totals;
    for (const NumberColumn &column : columns)
        totals.emplace_back(column.features);
    const auto gather = [&](const auto &take) {
        ByteRanges ranges(*source.schema(), columns, figures);
        try {
            gatherTotals(source, columns, weight, job, [&](const FeatureTotals &some) {
                take(some);
                ranges.add(some.column, some.totals);
            });
        } catch (const ByteRanges::AllFull &) {
            return;
        }
    };
    totals = pooledShares<FeatureTotals>(
        poolOf(source), gather,
        [&](const FeatureTotals &some) { totals[some.column][some.feature].merge(some.totals); },
        [&] { return std::move(totals); });
    for (std::size_t i = 0; i < columns.size(); ++i)
        requireFinite(totals[i], (*source.schema())[columns[i].column].name);
    return totals;
}

void requireWeights(const Column &weights, std::uint64_t firstRow, const QString &column)
{
    for (std::size_t row = 0; row < weights.size(); ++row) {
        const double weight = weights.reals[row];
        if (weight >= 0 && std::isfinite(weight))
            continue;
        throw Error({.row = firstRow + row + 1, .column = column},
                    std::isnan(weight) ? tr("The weight is missing.")
                    : weight < 0       ? tr("The weight %1 is negative.").arg(weight)
                                       : tr("The weight is infinite."),
                    tr("Filter such rows out, or choose another weight column."));
    }
}

void elementsAsReals(const Column &tensor, Element element, Buffer<double> &reals)
{
    withElement(element, [&]<typename Number>(Number) {
        const auto *elements = reinterpret_cast<const Number *>(tensor.elements.data());
        reals.resize(tensor.elements.size() / sizeof(Number));
        std::copy_n(elements, reals.size(), reals.data());
    });
}

} // namespace riffle
