#include "checks/scan/row_matches.h"

#include "statistics/value_key.h"
#include "steps/spill/sorted_entries.h"

#include <QtEndian>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace riffle {

namespace {

/// Sorted by its bytes after the key, it brings equal features together, training rows first, and
/// among them equal labels.
struct [[gnu::packed]] RowPrint
{
    std::uint32_t moreHash;
    std::uint8_t isTest;
    std::uint32_t label;
    std::uint64_t bigEndianRow;
};

constexpr std::size_t wordsPerHash = 2;
constexpr std::uint64_t missingWord = 0x7FF8'5249'4646'4C45; // A NaN that no value has.

std::size_t wordsFor(Type type)
{
    return isTextual(type) || type == Type::Tensor ? wordsPerHash : 1;
}

XXH128_hash_t hashOfCell(const Column &values, std::size_t row)
{
    if (isTextual(values.type))
        return XXH3_128bits(values.texts[row].data(), values.texts[row].size());
    if (!values.isSparse()) {
        const std::size_t size = values.elements.size() / values.size();
        return XXH3_128bits(values.elements.data() + row * size, size);
    }
    const std::size_t start = values.starts[row];
    const std::size_t stored = values.starts[row + 1] - start;
    return XXH3_128bits_withSeed(
        values.reals.data() + start, stored * sizeof(double),
        XXH3_64bits(values.indices.data() + start, stored * sizeof(std::uint32_t)));
}

/// The rows that have the same features, as they come sorted.
class EqualRows
{
public:
    void add(const RowPrint &print, RowMatches &matches)
    {
        const std::uint64_t row = qFromBigEndian(print.bigEndianRow);
        if (print.isTest) {
            if (m_training > 0)
                matches.shared.add(1, {m_firstOfLabel, row});
            return;
        }
        ++m_training;
        const bool repeats = m_training > 1 && print.label == m_label;
        if (repeats)
            matches.duplicates.add(1, {m_firstOfLabel, row});
        if (m_training > 1 && !repeats && !m_conflict) {
            m_conflict = true;
            matches.conflicting.add(m_training, std::minmax(m_firstOfLabel, row));
        } else {
            matches.conflicting.count += m_conflict;
        }
        if (!repeats) {
            m_label = print.label;
            m_firstOfLabel = row;
        }
    }

private:
    std::uint64_t m_training = 0;
    std::uint32_t m_label = 0;
    std::uint64_t m_firstOfLabel = 0;
    bool m_conflict = false;
};

} // namespace

void AlikeRows::add(std::uint64_t rows, Pair example)
{
    constexpr std::size_t mostExamples = 3;
    count += rows;
    if (examples.size() == mostExamples && example.second >= examples.back().second)
        return;
    examples.insert(std::ranges::upper_bound(examples, example.second, {}, &Pair::second), example);
    examples.resize(std::min(examples.size(), mostExamples));
}

std::uint64_t RowFingerprinter::bytesFor(std::uint64_t rows)
{
    return rows * (entryHeaderSize + sizeof(RowPrint));
}

RowFingerprinter::RowFingerprinter(const Subject &subject, bool isTest, Scatter &scatter,
                                   std::size_t worker)
    : m_subject(subject)
    , m_isTest(isTest)
    , m_scatter(scatter)
    , m_worker(worker)
    , m_slots(subject.schema->size())
{
    for (const std::size_t feature : subject.compared) {
        m_slots[feature] = m_featureWords;
        m_featureWords += wordsFor((*subject.schema)[feature].type);
    }
    if (subject.label)
        m_slots[*subject.label] = m_featureWords;
}

void RowFingerprinter::begin(const Batch &batch)
{
    m_firstRow = batch.firstRow;
    m_words.assign(batch.rows() * (m_featureWords + wordsPerHash), 0);
}

void RowFingerprinter::take(std::size_t column, const Column &values)
{
    if (!m_slots[column])
        return;
    const std::size_t stride = m_featureWords + wordsPerHash;
    const auto fill = [&](auto write) {
        std::uint64_t *out = m_words.data() + *m_slots[column];
        const std::uint8_t *const missing = values.missing.data();
        for (std::size_t row = 0, rows = values.size(); row < rows; ++row, out += stride) {
            if (missing[row])
                *out = missingWord;
            else
                write(row, out);
        }
    };
    if (wordsFor(values.type) == wordsPerHash) {
        // The test table may have text where the training table has numbers, and so one word.
        const bool hasRoom = wordsFor((*m_subject.schema)[column].type) == wordsPerHash;
        fill([&](std::size_t row, std::uint64_t *out) {
            const XXH128_hash_t hash = hashOfCell(values, row);
            out[hasRoom] = hash.high64;
            out[0] = hash.low64;
        });
    } else if (values.type == Type::Real) {
        fill([reals = values.reals.data()](std::size_t row, std::uint64_t *out) {
            *out = keyOfReal(reals[row]);
        });
    } else {
        fill([integers = values.integers.data()](std::size_t row, std::uint64_t *out) {
            *out = keyOfInteger(integers[row]);
        });
    }
}

void RowFingerprinter::finish()
{
    Scatter::Writer writer = m_scatter.writer(m_worker);
    std::uint64_t row = m_firstRow;
    for (const std::uint64_t *words = m_words.begin(); words != m_words.end();
         words += m_featureWords + wordsPerHash) {
        const XXH128_hash_t hash = XXH3_128bits(words, m_featureWords * sizeof(std::uint64_t));
        const RowPrint print{std::uint32_t(hash.high64), m_isTest,
                             std::uint32_t(scrambled(words[m_featureWords])), qToBigEndian(row++)};
        writer.add(m_scatter.bucketOfHash(hash.low64), hash.low64, bytesOf(print));
    }
}

RowMatches matchRows(Scatter &scatter, Job &job)
{
    SortedEntries sorted(scatter.finish());
    const auto cursor = sorted.read(job);
    RowMatches matches;
    EqualRows equal;
    std::pair<std::uint64_t, std::uint32_t> features;
    for (std::uint64_t done = 0; const Entry *entry = cursor->peek(); cursor->skip()) {
        const auto print = loadBytes<RowPrint>(entry->payload.data());
        const std::pair<std::uint64_t, std::uint32_t> next(entry->key, +print.moreHash);
        if (std::exchange(features, next) != next)
            equal = {};
        equal.add(print, matches);
        if (++done % 65536 == 0) {
            job.checkpoint();
            job.report(RowFingerprinter::bytesFor(done), RowFingerprinter::bytesFor(sorted.rows()));
        }
    }
    return matches;
}

} // namespace riffle
