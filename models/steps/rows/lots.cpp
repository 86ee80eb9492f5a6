#include "steps/rows/lots.h"

#include "core/wording.h"
#include "steps/fit/dictionary.h"
#include "steps/fit/pool.h"
#include "steps/fit/ranks.h"
#include "steps/fit/value_counts.h"
#include "steps/spill/row_hash.h"

#include <numeric>

namespace riffle {

namespace {

/// Fills in a stratum and a key for each row of a batch.
using KeyRows = std::function<void(const Batch &, std::span<SetKey>)>;

constexpr std::size_t noStratum = SIZE_MAX / 2;

Buffer<SetKey> keysOf(const Batch &batch, const KeyRows &keyRows,
                      std::optional<std::size_t> partsAt)
{
    Buffer<SetKey> keys(batch.rows());
    keyRows(batch, keys);
    if (partsAt) {
        Buffer<Part> parts;
        readParts(batch, partsAt, parts);
        for (std::size_t row = 0; row < keys.size(); ++row)
            keys[row].set = parts[row] == Part::Train ? keys[row].set : noStratum;
    }
    return keys;
}

KeyPass passOverRows(Source &input, const KeyRows &keyRows, Job &job)
{
    return [&, partsAt = partColumn(*input.schema())](const TakeKeys &take) {
        input.scan(job, {}, [&](const Batch &batch, std::size_t) {
            return [&take, keys = keysOf(batch, keyRows, partsAt)] { take(keys); };
        });
    };
}

/// Finds the keys at which each stratum's lots begin.
MarkRows cutIntoLots(const Schema &schema, const std::vector<std::uint64_t> &sizes,
                     const Dealer &deal, const KeyRows &keyRows, const KeyPass &pass, Pool *pool)
{
    std::vector<RankQuery> queries;
    std::vector<std::size_t> firstCuts{0};
    const auto lots = deal(sizes);
    for (std::size_t stratum = 0; stratum < sizes.size(); ++stratum) {
        std::uint64_t rank = 0;
        for (const std::uint64_t lot : lots[stratum]) {
            rank += lot;
            if (rank < sizes[stratum])
                queries.push_back({stratum, rank, sizes[stratum], 0, rank == 0 ? 0 : UINT64_MAX});
        }
        firstCuts.push_back(queries.size());
    }
    return [=, cuts = keysAtRanks(std::move(queries), pass, pool),
            partsAt = partColumn(schema)](const Batch &batch, Buffer<std::uint8_t> &marks) {
        std::uint8_t *mark = marks.data();
        for (const auto &[stratum, key] : keysOf(batch, keyRows, partsAt)) {
            unsigned lot = noLot;
            if (stratum != noStratum) {
                lot = 0;
                for (std::size_t cut = firstCuts[stratum]; cut < firstCuts[stratum + 1]; ++cut)
                    lot += key >= cuts[cut];
            }
            *mark++ = std::uint8_t(lot);
        }
    };
}

std::uint64_t countTrainingRows(Source &input, Job &job)
{
    const auto partsAt = partColumn(*input.schema());
    if (!partsAt)
        return countRows(input, job);
    const auto count = [&] {
        std::atomic<std::uint64_t> rows = 0;
        input.scan(job, {}, [&](const Batch &batch, std::size_t) {
            Buffer<Part> parts;
            readParts(batch, partsAt, parts);
            rows += std::ranges::count(parts, Part::Train);
            return Commit();
        });
        return rows.load();
    };
    return pooled(poolOf(input), count,
                  [](std::uint64_t &all, std::uint64_t more) { all += more; });
}

} // namespace

MarkRows randomLots(Source &input, std::optional<std::size_t> strata, const Dealer &deal,
                    StepContext &context)
{
    constexpr std::size_t mostStrata = 100'000;
    std::vector<std::uint64_t> sizes;
    const auto classes = std::make_shared<Dictionary>();
    if (strata) {
        const auto counts = countFewValues(input, *strata, mostStrata, context.job);
        if (!counts) {
            throw Error(
                {.column = (*input.schema())[*strata].name},
                tr("It has more than %1 values, too many for classes.").arg(grouped(mostStrata)),
                tr("Choose another column, or draw at random."));
        }
        sizes.push_back(counts->missing);
        for (const auto &[text, count] : counts->commonest) {
            classes->add(text);
            sizes.push_back(count);
        }
    } else {
        sizes.push_back(countTrainingRows(input, context.job));
    }

    const KeyRows keyRows = [=, hash = RowHash(context.seed)](const Batch &batch,
                                                              std::span<SetKey> keys) {
        for (std::size_t row = 0; row < keys.size(); ++row)
            keys[row] = {0, hash(batch.firstRow + row)};
        if (!strata)
            return;
        Column scratch;
        Buffer<std::int32_t> codes;
        classes->findAll(batch.values(*strata, scratch), codes);
        for (std::size_t row = 0; row < keys.size(); ++row)
            keys[row].set = std::max(codes[row] + 1, 0);
    };
    return cutIntoLots(*input.schema(), sizes, deal, keyRows,
                       passOverRows(input, keyRows, context.job), poolOf(input));
}

MarkRows groupLots(Source &input, std::size_t groups, const Dealer &deal, StepContext &context)
{
    const std::uint64_t seed = RowHash(context.seed)(0);
    const std::uint64_t keyOfMissing = mixBits(seed);
    const KeyPass passOverGroups = [&](const TakeKeys &take) {
        const auto takeOne = [&](std::uint64_t key) { take(std::array{SetKey{0, key}}); };
        const auto takeGroup = [&](std::size_t, std::string_view group, std::uint64_t) {
            takeOne(frozenHash(group, seed));
        };
        if (forEachValue(input, {groups}, Part::Train, context.job, takeGroup).front() > 0)
            takeOne(keyOfMissing);
    };
    const KeyRows keyRows = [=](const Batch &batch, std::span<SetKey> keys) {
        Column scratch;
        Dictionary seen;
        Buffer<std::int32_t> codes;
        seen.addAll(batch.values(groups, scratch), codes);
        for (std::size_t row = 0; row < keys.size(); ++row)
            keys[row] = {0, codes[row] < 0 ? keyOfMissing : frozenHash(seen[codes[row]], seed)};
    };
    std::uint64_t count = 0;
    passOverGroups([&](std::span<const SetKey> keys) { count += keys.size(); });
    // That pass has the groups of the whole table already.
    return cutIntoLots(*input.schema(), {count}, deal, keyRows, passOverGroups, nullptr);
}

MarkRows orderedLots(Source &input, std::optional<std::size_t> order, const Dealer &deal,
                     StepContext &context)
{
    const KeyRows keyRows = [=](const Batch &batch, std::span<SetKey> keys) {
        Column scratch;
        const Column *values = order ? &batch.values(*order, scratch) : nullptr;
        for (std::size_t row = 0; row < keys.size(); ++row) {
            keys[row] = {0, !values                ? batch.firstRow + row
                            : values->missing[row] ? 0
                            : values->type == Type::Real
                                ? orderedKey(values->reals[row])
                                : std::uint64_t(values->integers[row]) ^ std::uint64_t(1) << 63};
        }
    };
    return cutIntoLots(*input.schema(), {countTrainingRows(input, context.job)}, deal, keyRows,
                       passOverRows(input, keyRows, context.job), poolOf(input));
}

std::vector<std::uint64_t> apportion(std::uint64_t total, const std::vector<std::uint64_t> &sizes,
                                     const std::vector<std::uint64_t> &limits)
{
    __extension__ using Wide = unsigned __int128;
    const std::uint64_t all = std::max<std::uint64_t>(std::reduce(sizes.begin(), sizes.end()), 1);
    std::vector<std::uint64_t> taken(sizes.size());
    std::vector<std::size_t> open(sizes.size());
    std::iota(open.begin(), open.end(), 0);
    std::ranges::stable_sort(open, std::greater(),
                             [&](std::size_t i) { return Wide(total) * sizes[i] % all; });
    std::uint64_t left = total;
    for (std::size_t i = 0; i < sizes.size(); ++i)
        left -= taken[i] = std::min<Wide>(Wide(total) * sizes[i] / all, limits[i]);
    // The rest goes round, first to the strata that rounding cost the most.
    while (left > 0 && !open.empty()) {
        std::erase_if(open, [&](std::size_t i) { return taken[i] == limits[i]; });
        for (auto i = open.begin(); i != open.end() && left > 0; ++i, --left)
            ++taken[*i];
    }
    return taken;
}

} // namespace riffle
