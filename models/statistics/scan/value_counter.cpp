#include "statistics/scan/value_counter.h"

#include "statistics/sums_simd.h"

#include <cmath>

namespace riffle {

/// `keyAt` may return nullopt, to pass a cell over.
template<typename KeyAt, typename OnNew>
void ValueCounter::countKeys(std::size_t size, Buffer<Counted> &counted, KeyAt keyAt, OnNew onNew)
{
    Counted *const entries = counted.extend(size);
    std::uint32_t used = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const std::optional<ValueKey> key = keyAt(i);
        if (!key)
            continue;
        const std::uint64_t hash = (*key ^ (*key >> 32)) * 0x9E3779B97F4A7C15;
        std::uint32_t &recent = m_recent[hash >> (64 - recentBits)];
        // Whether a stale entry is in range is a toss-up, which is kept out of the branch.
        const std::uint32_t entry = std::min(recent, used);
        entries[used].key = ~*key;
        if (entries[entry].key == *key) {
            ++entries[entry].count;
        } else {
            entries[used] = {*key, 1};
            recent = used++;
            onNew(i);
        }
    }
    counted.resize(counted.size() - size + used);
}

void ValueCounter::countNumbers(std::span<const double> values, const Totals &totals,
                                Buffer<Counted> &counted)
{
    if (values.empty())
        return;
    const double range = totals.max - totals.min;
    if (range <= 1) {
        const std::size_t lows = countEqual(totals.min, values);
        const std::size_t highs = range == 0 ? 0 : countEqual(totals.max, values);
        if (lows + highs == values.size()) {
            if (lows > 0)
                counted.append({keyOfReal(totals.min), lows});
            if (highs > 0)
                counted.append({keyOfReal(totals.max), highs});
            return;
        }
    } else if (range < double(4 * values.size()) && totals.min == std::trunc(totals.min)
               && countNeighbours(values, totals.min, std::size_t(range), counted)) {
        return;
    }
    countKeys(
        values.size(), counted, [&](std::size_t i) { return keyOfReal(values[i]); },
        [](std::size_t) {});
}

/// Tallies integers from `min` to `min + range`. Gives up at a value that is not one.
bool ValueCounter::countNeighbours(std::span<const double> values, double min, std::size_t range,
                                   Buffer<Counted> &counted)
{
    m_tallies.assign(range + 1, 0);
    std::uint32_t *const tallies = m_tallies.data();
    for (const double value : values) {
        const auto step = std::int64_t(value - min);
        if (min + double(step) != value)
            return false;
        ++tallies[step];
    }
    Counted *out = counted.extend(values.size());
    for (std::int64_t step = 0; step <= std::int64_t(range); ++step) {
        *out = {keyOfReal(min + double(step)), tallies[step]};
        out += tallies[step] != 0;
    }
    counted.resize(std::size_t(out - counted.data()));
    return true;
}

void ValueCounter::countIntegers(std::span<const std::int64_t> values, Buffer<Counted> &counted)
{
    countKeys(
        values.size(), counted, [&](std::size_t i) { return keyOfInteger(values[i]); },
        [](std::size_t) {});
}

void ValueCounter::countTexts(const Column &column, Buffer<Counted> &counted,
                              Buffer<std::string_view> &texts)
{
    const auto keyAt = [&](std::size_t row) {
        return column.missing[row] ? std::nullopt : std::optional(keyOfText(column.texts[row]));
    };
    countKeys(column.size(), counted, keyAt,
              [&](std::size_t row) { texts.append(column.texts[row]); });
}

void ValueCounter::countBytes(std::string_view bytes, Buffer<Counted> &counted)
{
    // A table for each byte of a word keeps a run of one value from waiting on its own count.
    constexpr std::size_t word = sizeof(std::uint64_t);
    constexpr std::size_t table = 256 + 16;
    m_tallies.assign(word * table, 0);
    std::uint32_t *const tallies = m_tallies.data();
    std::size_t i = 0;
    for (; i + word <= bytes.size(); i += word) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, bytes.data() + i, word);
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < word; ++lane)
            ++tallies[lane * table + ((eight >> (8 * lane)) & 0xFF)];
    }
    for (; i < bytes.size(); ++i)
        ++tallies[std::uint8_t(bytes[i])];

    for (std::size_t value = 0; value < 256; ++value) {
        std::uint64_t count = 0;
        for (std::size_t lane = 0; lane < word; ++lane)
            count += tallies[lane * table + value];
        if (count > 0)
            counted.append({keyOfReal(double(value)), count});
    }
}

} // namespace riffle
