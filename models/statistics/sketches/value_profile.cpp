#include "statistics/sketches/value_profile.h"

#include "core/resources.h"

#include <algorithm>

namespace riffle {

namespace {

constexpr std::size_t mostListed = 20;

/// At most `bytes` of it, ending between two characters.
std::string_view startOfText(std::string_view text, std::size_t bytes)
{
    if (text.size() <= bytes)
        return text;
    while (bytes > 0 && (text[bytes] & 0xC0) == 0x80)
        --bytes;
    return text.substr(0, bytes);
}

/// Leaves the most frequent in order, with equal counts in the order that `before` gives.
template<typename Value, typename Before>
void keepMostFrequent(std::vector<Value> &values, Before before)
{
    const auto end = values.begin() + std::ptrdiff_t(std::min(values.size(), mostListed));
    std::partial_sort(values.begin(), end, values.end(), [&](const Value &a, const Value &b) {
        return a.count != b.count ? a.count > b.count : before(a, b);
    });
    values.erase(end, values.end());
}

} // namespace

ProfileSize ProfileSize::forTable(std::size_t columns, std::uint64_t bytes)
{
    const std::size_t share = 32 * MiB / std::max<std::size_t>(columns, 1);
    const auto fitting = [share](std::size_t divisor, std::size_t least, std::size_t most) {
        return std::bit_floor(std::clamp(share / divisor, least, most));
    };
    // A large table would outgrow any exact counts, and only lose time filling them.
    const std::size_t exactValues = fitting(32, 4, bytes > 32 * MiB ? 16384 : 262144) - 1;
    return {.exactValues = exactValues,
            .textBytes = 16 * exactValues,
            .registers = fitting(4, 64, 16384),
            .frequentPlaces = fitting(256, 4, 1024),
            .buckets = fitting(32, 16, 8192)};
}

std::size_t ProfileSize::bytes() const
{
    return std::max(32 * exactValues, registers + 24 * frequentPlaces + 16 * buckets);
}

void ValueProfile::add(std::span<const Counted> values, const std::string_view *texts, Type type)
{
    std::size_t i = 0;
    for (; i < values.size() && isExact(); ++i) {
        if (!m_counts.add(values[i]))
            continue;
        if (isTextual(type))
            keepSpelling(values[i].key, texts[i]);
        if (m_counts.size() > m_size.exactValues)
            startSketching(type);
    }
    if (isExact())
        return;
    if (!isTextual(type)) {
        sketchNumbers(values.subspan(i), type);
        return;
    }
    for (; i < values.size(); ++i)
        sketchText(values[i], texts[i], false);
}

void ValueProfile::keepSpelling(ValueKey key, std::string_view text)
{
    const bool hasRoom = m_textBytes < m_size.textBytes;
    const std::string_view kept = startOfText(text, hasRoom ? longestText : 24);
    m_spellings.push_back({key, m_texts.copy(kept), kept.size() < text.size()});
    m_textBytes += kept.size();
}

void ValueProfile::startSketching(Type type)
{
    // Frequent numbers tell less than frequent words do, and there are many more columns of them.
    const std::size_t places =
        std::min<std::size_t>(m_size.frequentPlaces, isTextual(type) ? SIZE_MAX : 256);
    m_sketches = std::make_unique<Sketches>(
        Sketches{DistinctSketch(m_size.registers), FrequentSketch(places)});
    std::vector<Counted> values = std::exchange(m_counts, {}).values();
    // The frequent go first, so that they take their places with no error.
    const auto singles =
        std::ranges::partition(values, [](const Counted &value) { return value.count > 1; });
    std::sort(values.begin(), singles.begin(), [](const Counted &a, const Counted &b) {
        return std::tie(a.count, a.key) > std::tie(b.count, b.key);
    });

    if (!isTextual(type)) {
        std::vector<double> sample;
        for (std::size_t i = 0; i < values.size(); i += values.size() / 256 + 1)
            sample.push_back(numberOfKey(values[i].key, type));
        m_sketches->quantiles.emplace(std::move(sample), m_size.buckets);
        sketchNumbers(values, type);
        return;
    }

    m_sketches->texts.resize(places);
    m_sketches->cut.resize(places);
    std::ranges::sort(m_spellings, {}, &Spelling::key);
    for (const Counted &value : values) {
        const Spelling spelling =
            value.count > 1 ? *std::ranges::lower_bound(m_spellings, value.key, {}, &Spelling::key)
                            : Spelling();
        sketchText(value, spelling.text, spelling.cut);
    }
    m_spellings = std::vector<Spelling>();
    m_texts = Arena();
}

void ValueProfile::sketchNumbers(std::span<const Counted> values, Type type)
{
    Sketches &sketches = *m_sketches;
    // The sketches were last written by another core, so their cache lines are sent for ahead.
    constexpr std::size_t ahead = 48;
    std::array<std::uint64_t, ahead> hashes{};
    std::array<double, ahead> numbers{};
    while (!values.empty()) {
        const std::size_t count = std::min(ahead, values.size());
        for (std::size_t i = 0; i < count; ++i) {
            hashes[i] = scrambled(values[i].key);
            numbers[i] = numberOfKey(values[i].key, type);
            sketches.distinct.prefetch(hashes[i]);
            sketches.quantiles->prefetch(numbers[i]);
        }
        for (std::size_t i = 0; i < count; ++i)
            sketches.frequent.add(values[i], hashes[i]);
        for (std::size_t i = 0; i < count; ++i) {
            sketches.distinct.add(hashes[i]);
            sketches.quantiles->add(numbers[i], values[i].count);
        }
        values = values.subspan(count);
    }
}

void ValueProfile::sketchText(Counted value, std::string_view text, bool cut)
{
    m_sketches->distinct.add(value.key);
    const FrequentSketch::Candidate candidate = m_sketches->frequent.add(value, value.key);
    const bool firstRepeat = candidate.count > 1 && candidate.count - value.count <= 1;
    if (firstRepeat) {
        m_sketches->texts[candidate.place] = startOfText(text, longestText);
        m_sketches->cut[candidate.place] = cut || text.size() > longestText;
    }
}

void ValueProfile::describe(ColumnSummary &summary) const
{
    std::vector<ValueSpan> spans =
        isExact() ? describeExactly(summary) : describeFromSketches(summary);
    if (spans.empty())
        return;
    const bool whole =
        summary.valueType != Type::Real || std::ranges::all_of(spans, [](const ValueSpan &span) {
            return span.low == span.high && span.low == std::trunc(span.low);
        });
    const Distribution distribution(std::move(spans), whole);
    for (const double level : quantileLevels)
        summary.quantiles.push_back(distribution.quantile(level));
    summary.histogram = distribution.histogram();
}

std::vector<ValueSpan> ValueProfile::describeExactly(ColumnSummary &summary) const
{
    const Type type = summary.valueType;
    std::vector<Counted> values = m_counts.values();
    summary.distinct = Estimate{.value = double(values.size())};

    if (isTextual(type)) {
        keepMostFrequent(values, [](const Counted &a, const Counted &b) { return a.key < b.key; });
        for (const Counted &value : values) {
            const Spelling &spelling = *std::ranges::find(m_spellings, value.key, &Spelling::key);
            summary.top.push_back(
                {.text = std::string(spelling.text), .count = value.count, .cut = spelling.cut});
        }
        keepMostFrequent(summary.top, [](const auto &a, const auto &b) { return a.text < b.text; });
        return {};
    }

    std::vector<ValueSpan> spans;
    spans.reserve(values.size());
    for (const Counted &value : values) {
        const double number = numberOfKey(value.key, type);
        spans.push_back({number, number, value.count});
    }
    std::ranges::sort(spans, {}, &ValueSpan::low);
    keepMostFrequent(values, [type](const Counted &a, const Counted &b) {
        return type == Type::Real ? numberOfKey(a.key, type) < numberOfKey(b.key, type)
                                  : integerOfKey(a.key) < integerOfKey(b.key);
    });
    for (const Counted &value : values)
        summary.top.push_back({.text = textOfKey(value.key, type), .count = value.count});
    return spans;
}

std::vector<ValueSpan> ValueProfile::describeFromSketches(ColumnSummary &summary) const
{
    const Type type = summary.valueType;
    const Totals &totals = summary.totals;
    summary.distinct = m_sketches->distinct.estimate();
    summary.distinct->value =
        std::clamp(summary.distinct->value, double(m_size.exactValues + 1), double(totals.count));

    auto candidates = m_sketches->frequent.candidates();
    keepMostFrequent(candidates, [](const auto &a, const auto &b) { return a.key < b.key; });
    for (const auto &[key, count, error, place] : candidates) {
        summary.top.push_back({isTextual(type) ? m_sketches->texts[place] : textOfKey(key, type),
                               count, error, isTextual(type) && m_sketches->cut[place]});
    }
    if (isTextual(type))
        return {};

    auto spans = m_sketches->quantiles->spans(totals.min, totals.max, type != Type::Real);
    for (const auto &candidate : candidates) {
        const double number = numberOfKey(candidate.key, type);
        auto span = std::ranges::lower_bound(spans, number, {}, &ValueSpan::high);
        for (; span != spans.end() && span->low <= number; ++span) {
            if (candidate.count <= span->count && 2 * candidate.count > span->count)
                span->likely = number;
        }
    }
    return spans;
}

} // namespace riffle
