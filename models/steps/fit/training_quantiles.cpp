#include "steps/fit/fitted_rows.h"
#include "steps/fit/pool.h"
#include "steps/fit/ranks.h"
#include "steps/fit/training_numbers.h"

#include <cmath>

namespace riffle {

namespace {

std::vector<std::size_t> firstSets(const std::vector<NumberColumn> &columns)
{
    std::vector<std::size_t> firsts{0};
    for (const NumberColumn &column : columns)
        firsts.push_back(firsts.back() + column.features);
    return firsts;
}

/// Without a branch, which missing cells and test rows would make random.
void appendNonzeros(const Column &reals, const FittedRows &fitted, std::size_t set,
                    Buffer<SetKey> &keys)
{
    SetKey *next = keys.extend(reals.size());
    for (std::size_t row = 0; row < reals.size(); ++row) {
        *next = {set, orderedKey(reals.reals[row])};
        next += int(std::abs(reals.reals[row]) > 0) & int(fitted.skip[row] == 0);
    }
    keys.resize(std::size_t(next - keys.data()));
}

/// Goes through the training values other than zero, which are too many in sparse data.
KeyPass nonzeroPass(Source &source, const std::vector<NumberColumn> &columns, Job &job)
{
    return [&, firsts = firstSets(columns),
            partsAt = partColumn(*source.schema())](const TakeKeys &take) {
        source.scan(job, {.bytesPerWorker = 8 * MiB}, [&](const Batch &batch, std::size_t) {
            const FittedRows fitted(batch, partsAt, std::nullopt);
            Buffer<SetKey> keys;
            Column scratch;
            for (std::size_t i = 0; i < columns.size(); ++i) {
                if (batch.schema()[columns[i].column].type != Type::Tensor) {
                    appendNonzeros(editableReals(batch, columns[i].column, scratch), fitted,
                                   firsts[i], keys);
                    continue;
                }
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

/// The same pass. Where its keys fit in the budget, only the first time reads the table.
KeyPass remembered(KeyPass pass)
{
    struct Memory
    {
        Reservation room{0, Reservation::available() / 3};
        std::vector<Buffer<SetKey>> keys{};
        std::size_t bytes = 0;
        bool whole = false;
    };
    return [pass = std::move(pass), memory = std::make_shared<Memory>()](const TakeKeys &take) {
        if (memory->whole) {
            std::ranges::for_each(memory->keys, take);
            return;
        }
        pass([&](std::span<const SetKey> keys) {
            take(keys);
            memory->bytes += keys.size_bytes();
            if (memory->bytes <= memory->room.bytes())
                memory->keys.emplace_back().append(keys);
            else
                memory->keys.clear();
        });
        memory->whole = memory->bytes <= memory->room.bytes();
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

} // namespace

PerFeature<std::vector<double>> trainingQuantiles(Source &source,
                                                  const std::vector<NumberColumn> &columns,
                                                  const std::vector<double> &levels, Job &job)
{
    const PerFeature<Totals> totals = trainingTotals(source, columns, std::nullopt, job);
    const KeyPass pass = remembered(nonzeroPass(source, columns, job));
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

} // namespace riffle
