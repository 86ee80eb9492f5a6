#include "steps/fit/training_numbers.h"

#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/derive/kernels.h"
#include "steps/fit/pool.h"
#include "steps/fit/ranks.h"
#include "steps/parts.h"

#include <cmath>

namespace riffle {

namespace {

/// Which rows of a batch are fitted on, and with what weights.
struct FittedRows
{
    Buffer<std::uint8_t> skip;
    Column weights; ///< Empty when all weigh the same.

    FittedRows(const Batch &batch, std::optional<std::size_t> partsAt,
               std::optional<std::size_t> weight)
    {
        Buffer<Part> parts;
        readParts(batch, partsAt, parts);
        static_assert(std::uint8_t(Part::Train) == 0);
        skip.append({reinterpret_cast<const std::uint8_t *>(parts.data()), parts.size()});
        if (!weight)
            return;
        editableReals(batch, *weight, weights);
        for (std::size_t row = 0; row < skip.size(); ++row) {
            if (skip[row])
                weights.reals[row] = 0;
            skip[row] = weights.reals[row] == 0;
        }
        requireWeights(weights, batch.firstRow, batch.schema()[*weight].name);
    }

    double weight(std::size_t row) const { return weights.size() ? weights.reals[row] : 1; }
};

/// Calls see(element, value, row) for each value of the fitted rows, NaN included, and for a sparse
/// tensor only for those that it stores. Returns the totals that a column of zeros would have.
template<typename See>
Totals forEachNumber(const Batch &batch, std::size_t column, const FittedRows &fitted, See see)
{
    const Field &field = batch.schema()[column];
    Column scratch;
    Buffer<double> elements;
    const bool isTensor = field.type == Type::Tensor;
    const Column &values =
        isTensor ? batch.values(column, scratch) : editableReals(batch, column, scratch);
    if (isTensor && !field.sparse)
        elementsAsReals(values, field.element, elements);
    const double *dense = isTensor ? elements.data() : values.reals.data();
    const std::size_t width = isTensor ? field.elementsPerCell() : 1;

    Totals zeros{.min = 0, .max = 0};
    for (std::size_t row = 0; row < batch.rows(); ++row) {
        if (fitted.skip[row] || values.missing[row])
            continue;
        ++zeros.count;
        zeros.moments.weight += fitted.weight(row);
        if (field.sparse) {
            for (std::size_t i = values.starts[row]; i < values.starts[row + 1]; ++i)
                see(values.indices[i], values.reals[i], row);
        } else {
            for (std::size_t element = 0; element < width; ++element)
                see(element, dense[row * width + element], row);
        }
    }
    return zeros;
}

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

/// Nearly every image spans all that a byte can hold, which settles a batch's extremes at a glance.
std::optional<Totals> fullByteRange(const Column &tensor, std::size_t width,
                                    const FittedRows &fitted)
{
    Totals totals{.min = 0, .max = UINT8_MAX};
    bool spansAll = false;
    for (std::size_t row = 0; row < tensor.size(); ++row) {
        if (fitted.skip[row] || tensor.missing[row])
            continue;
        const char *cell = tensor.elements.data() + row * width;
        spansAll = spansAll || (std::memchr(cell, 0, width) && std::memchr(cell, UINT8_MAX, width));
        totals.count += width;
    }
    totals.moments.weight = double(totals.count);
    return spansAll ? std::optional(totals) : std::nullopt;
}

Totals totalsAsAWhole(const Batch &batch, std::size_t column, const FittedRows &fitted,
                      Figures figures, Column &scratch, Buffer<double> &kept)
{
    const Field &field = batch.schema()[column];
    const bool weighted = fitted.weights.size() > 0;
    if (!weighted && field.type != Type::Tensor) {
        const Column &values = editableReals(batch, column, scratch);
        kept.resize(values.size());
        kept.resize(keepPresent(values.reals.data(), fitted.skip.data(), kept.size(), kept.data()));
        return Totals::of(kept);
    }
    if (!weighted && field.element == Element::U8) {
        const Column &bytes = batch.values(column, scratch);
        const auto range = figures == Figures::Extremes
                               ? fullByteRange(bytes, field.elementsPerCell(), fitted)
                               : std::nullopt;
        return range ? *range : totalsOfBytes(bytes, field.elementsPerCell(), fitted);
    }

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

std::vector<std::size_t> firstSets(const std::vector<NumberColumn> &columns)
{
    std::vector<std::size_t> firsts{0};
    for (const NumberColumn &column : columns)
        firsts.push_back(firsts.back() + column.features);
    return firsts;
}

/// Goes through the training values other than zero, which are too many in sparse data.
KeyPass nonzeroPass(Source &source, const std::vector<NumberColumn> &columns, Job &job)
{
    return [&, firsts = firstSets(columns),
            partsAt = partColumn(*source.schema())](const TakeKeys &take) {
        source.scan(job, {.bytesPerWorker = 8 * MiB}, [&](const Batch &batch, std::size_t) {
            const FittedRows fitted(batch, partsAt, std::nullopt);
            Buffer<SetKey> keys;
            for (std::size_t i = 0; i < columns.size(); ++i) {
                const bool apart = columns[i].features > 1;
                forEachNumber(batch, columns[i].column, fitted,
                              [&](std::size_t element, double value, std::size_t) {
                                  if (value < 0 || value > 0)
                                      keys.append({firsts[i] + element * apart, orderedKey(value)});
                              });
            }
            return [&take, keys = std::move(keys)] { take(keys); };
        });
    };
}

/// For each set, how many of its keys are of negative numbers, and how many of positive ones.
using Signs = std::vector<std::array<std::uint64_t, 2>>;

Signs countSigns(std::size_t sets, const KeyPass &pass, Pool *pool)
{
    const auto count = [&] {
        Signs signs(sets);
        pass([&](std::span<const SetKey> keys) {
            for (const auto &[set, key] : keys)
                ++signs[set][key > orderedKey(0)];
        });
        return signs;
    };
    return pooled(pool, count, [](Signs &all, const Signs &more) {
        for (std::size_t set = 0; set < all.size(); ++set)
            all[set] = {all[set][0] + more[set][0], all[set][1] + more[set][1]};
    });
}

/// Of one feature, in some consecutive rows.
struct FeatureTotals
{
    std::size_t column = 0;
    std::size_t feature = 0;
    Totals totals{};
};

/// A column that is fitted as a whole gives totals for each batch. So they are merged in the same
/// order, and round alike, however the table is divided among machines.
void gatherTotals(Source &source, const std::vector<NumberColumn> &columns,
                  std::optional<std::size_t> weight, Job &job, Figures figures,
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
            share.totals = isWhole(i) ? totalsAsAWhole(batch, columns[i].column, fitted, figures,
                                                       scratch, kept)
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
    totals = pooledShares<FeatureTotals>(
        poolOf(source),
        [&](const auto &take) { gatherTotals(source, columns, weight, job, figures, take); },
        [&](const FeatureTotals &some) { totals[some.column][some.feature].merge(some.totals); },
        [&] { return std::move(totals); });
    for (std::size_t i = 0; i < columns.size(); ++i)
        requireFinite(totals[i], (*source.schema())[columns[i].column].name);
    return totals;
}

PerFeature<std::vector<double>> trainingQuantiles(Source &source,
                                                  const std::vector<NumberColumn> &columns,
                                                  const std::vector<double> &levels, Job &job)
{
    const PerFeature<Totals> totals = trainingTotals(source, columns, std::nullopt, job);
    const KeyPass pass = nonzeroPass(source, columns, job);
    const Signs signs = countSigns(firstSets(columns).back(), pass, poolOf(source));

    // Gone through twice: to ask for the values at the ranks that it needs, and with the answers.
    const auto quantiles = [&](const std::function<double(const RankQuery &)> &nonzeroAt) {
        PerFeature<std::vector<double>> all(columns.size());
        std::size_t set = 0;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            for (const Totals &feature : totals[i]) {
                const std::uint64_t negative = signs[set][0];
                const std::uint64_t nonzero = negative + signs[set][1];
                const std::uint64_t zeros = feature.count - nonzero;
                const auto valueAt = [&](double position) {
                    const auto rank = std::uint64_t(position);
                    if (rank >= negative && rank < negative + zeros)
                        return 0.0;
                    return nonzeroAt({set, rank < negative ? rank : rank - zeros, nonzero,
                                      orderedKey(feature.min), orderedKey(feature.max)});
                };
                auto &found = all[i].emplace_back(levels.size(), undefined);
                for (std::size_t level = 0; level < levels.size() && feature.count > 0; ++level) {
                    const double position = levels[level] * double(feature.count - 1);
                    const double below = valueAt(std::floor(position));
                    found[level] = std::lerp(below, valueAt(std::ceil(position)),
                                             position - std::floor(position));
                }
                ++set;
            }
        }
        return all;
    };
    std::vector<RankQuery> queries;
    quantiles([&](const RankQuery &query) {
        queries.push_back(query);
        return 0.0;
    });
    const std::vector<std::uint64_t> keys = keysAtRanks(std::move(queries), pass, poolOf(source));
    auto next = keys.begin();
    return quantiles([&](const RankQuery &) { return numberOfKey(*next++); });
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
