#include "steps/fit/value_counts.h"

#include "steps/fit/dictionary.h"
#include "steps/fit/pool.h"

#include <charconv>

namespace riffle {

namespace {

struct ValueTable
{
    Dictionary values;
    std::vector<std::uint64_t> counts;
    std::uint64_t missing = 0;
};

void passParts(ValueBytes &pass, ValueTable &table)
{
    std::vector<std::string> values;
    for (std::size_t code = 0; code < table.values.size(); ++code)
        values.emplace_back(table.values[code]);
    pass(values, table.counts, table.missing);
    if (pass.isReading())
        table.values = Dictionary(values);
}

/// The values whose hashes end in the `bits` lowest bits of `ending`.
struct HashSlice
{
    unsigned bits = 0;
    std::uint64_t ending = 0;

    bool holds(std::string_view value) const
    {
        return bits == 0 || (frozenHash(value) & ((std::uint64_t(1) << bits) - 1)) == ending;
    }
};

ValueTable tableOf(const Column &values, const Buffer<Part> &parts, Part part)
{
    ValueTable table;
    Buffer<std::int32_t> codes;
    table.values.addAll(values, codes);
    std::vector<std::uint64_t> counts(table.values.size() - Dictionary::missing);
    for (std::size_t row = 0; row < codes.size(); ++row)
        counts[codes[row] - Dictionary::missing] += parts[row] == part;
    table.missing = counts.front();
    table.counts.assign(counts.begin() - Dictionary::missing, counts.end());
    return table;
}

void mergeInto(ValueTable &all, const ValueTable &some, HashSlice slice)
{
    all.missing += some.missing;
    for (std::size_t i = 0; i < some.counts.size(); ++i) {
        if (some.counts[i] == 0 || !slice.holds(some.values[i]))
            continue;
        const std::size_t code = all.values.add(some.values[i]);
        all.counts.resize(all.values.size());
        all.counts[code] += some.counts[i];
    }
}

using ValueTables = std::optional<std::vector<ValueTable>>;
using Acceptable = std::function<bool(const std::vector<ValueTable> &)>;

ValueTables scanSlice(Source &source, const std::vector<std::size_t> &columns, Part part,
                      HashSlice slice, Job &job, const Acceptable &acceptable)
{
    struct TooMany
    {
    };
    const auto partsAt = partColumn(*source.schema());
    std::vector<ValueTable> all(columns.size());
    const auto countBatch = [&](const Batch &batch, std::size_t) -> Commit {
        Buffer<Part> parts;
        readParts(batch, partsAt, parts);
        Column scratch;
        auto some = std::make_shared<std::vector<ValueTable>>();
        for (const std::size_t column : columns)
            some->push_back(tableOf(batch.values(column, scratch), parts, part));
        return [&, some] {
            for (std::size_t i = 0; i < all.size(); ++i)
                mergeInto(all[i], (*some)[i], slice);
            if (!acceptable(all))
                throw TooMany();
        };
    };
    try {
        source.scan(job, {}, countBatch);
    } catch (const TooMany &) {
        return std::nullopt;
    }
    return all;
}

/// Gives up, with nothing, once the tables are no longer `acceptable`.
ValueTables countSlice(Source &source, const std::vector<std::size_t> &columns, Part part,
                       HashSlice slice, Job &job, const Acceptable &acceptable)
{
    const auto scan = [&] { return scanSlice(source, columns, part, slice, job, acceptable); };
    return pooled(poolOf(source), scan, [&](ValueTables &all, const ValueTables &more) {
        for (std::size_t i = 0; all && more && i < columns.size(); ++i)
            mergeInto((*all)[i], (*more)[i], {});
        if (all && (!more || !acceptable(*all)))
            all.reset();
    });
}

void keepCommonest(std::vector<ValueCount> &values, std::size_t most)
{
    std::ranges::sort(values, [](const ValueCount &a, const ValueCount &b) {
        return std::tie(b.count, a.text) < std::tie(a.count, b.text);
    });
    values.resize(std::min(most, values.size()));
}

} // namespace

std::vector<std::uint64_t> forEachValue(Source &source, const std::vector<std::size_t> &columns,
                                        Part part, Job &job, const TakeValue &take)
{
    const Reservation memory(4 * MiB, Reservation::available() / 2);
    const auto fitsMemory = [&](const std::vector<ValueTable> &tables) {
        std::size_t bytes = 0;
        for (const ValueTable &table : tables)
            bytes += table.values.size() > 1 ? table.values.bytes() : 0;
        return 2 * bytes <= memory.bytes(); // Growing holds the old and the new.
    };

    std::vector<std::uint64_t> missing(columns.size());
    for (std::vector<HashSlice> slices(1); !slices.empty();) {
        const HashSlice slice = slices.back();
        slices.pop_back();
        const auto tables = countSlice(source, columns, part, slice, job, fitsMemory);
        if (!tables) {
            slices.push_back({slice.bits + 1, slice.ending});
            slices.push_back({slice.bits + 1, slice.ending | std::uint64_t(1) << slice.bits});
            continue;
        }
        for (std::size_t place = 0; place < columns.size(); ++place) {
            const ValueTable &table = (*tables)[place];
            missing[place] = table.missing;
            for (std::size_t code = 0; code < table.counts.size(); ++code)
                take(place, table.values[code], table.counts[code]);
        }
    }
    return missing;
}

std::vector<ValueCounts> countValues(Source &source, const std::vector<std::size_t> &columns,
                                     std::size_t most, Job &job, Part part)
{
    std::vector<ValueCounts> all(columns.size());
    const auto missing = forEachValue(
        source, columns, part, job, [&](std::size_t place, std::string_view text, auto count) {
            ++all[place].distinct;
            all[place].commonest.push_back({std::string(text), count});
            if (all[place].commonest.size() > 2 * most + 64)
                keepCommonest(all[place].commonest, most);
        });
    for (std::size_t place = 0; place < all.size(); ++place) {
        keepCommonest(all[place].commonest, most);
        all[place].missing = missing[place];
    }
    return all;
}

std::optional<ValueCounts> countFewValues(Source &source, std::size_t column, std::size_t most,
                                          Job &job, Part part)
{
    const auto tables = countSlice(source, {column}, part, {}, job, [&](const auto &soFar) {
        return soFar.front().values.size() <= most;
    });
    if (!tables)
        return std::nullopt;
    const ValueTable &table = tables->front();
    ValueCounts counts{.distinct = table.counts.size(), .missing = table.missing};
    for (std::size_t code = 0; code < table.counts.size(); ++code)
        counts.commonest.push_back({std::string(table.values[code]), table.counts[code]});
    keepCommonest(counts.commonest, most);
    return counts;
}

std::vector<std::string> inNaturalOrder(const std::vector<ValueCount> &values, const Field &field)
{
    const Dictionary declared(field.labels);
    std::vector<std::pair<double, std::string>> ranked;
    for (const auto &[text, count] : values) {
        double rank = std::uint32_t(declared.find(text));
        if (isNumeric(field.type))
            std::from_chars(text.data(), text.data() + text.size(), rank);
        ranked.emplace_back(rank, text);
    }
    std::ranges::sort(ranked);
    std::vector<std::string> ordered;
    ordered.reserve(ranked.size());
    for (auto &[rank, text] : ranked)
        ordered.push_back(std::move(text));
    return ordered;
}

} // namespace riffle
