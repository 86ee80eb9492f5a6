#include "steps/join/matches.h"

#include "core/wording.h"
#include "steps/spill/row_hash.h"
#include "steps/spill/scatter.h"

#include <bit>

namespace riffle {

namespace {

/// The rows of both tables whose keys' hashes lie in one range.
struct PartitionPair
{
    Partition left;
    Partition right;
};

constexpr std::string_view keyThatMatchesNothing = "-";

enum class Carry : std::uint8_t { Keys, Records, RecordsWithoutKeysToo };

/// Returns how many rows the table has.
std::uint64_t scatterByKey(Source &table, const std::vector<JoinColumn> &columns, Carry carry,
                           Scatter &scatter, Job &job)
{
    std::vector<JoinKeys> allKeys = JoinKeys::forWorkers(columns, JoinKeys::Need::Equality, job);
    std::vector<Column> scratch(job.threads());
    std::atomic<std::uint64_t> rows = 0;
    table.scan(job, {.bytesPerWorker = MiB}, [&](const Batch &batch, std::size_t worker) {
        JoinKeys &keys = allKeys[worker];
        keys.read(batch);
        const Records records = carry == Carry::Keys ? Records() : batch.records(scratch[worker]);
        Scatter::Writer writer = scatter.writer(worker);
        for (std::size_t row = 0; row < batch.rows(); ++row) {
            const bool missing = keys.isMissing(row);
            if (missing && carry != Carry::RecordsWithoutKeysToo)
                continue;
            const std::uint64_t number = batch.firstRow + row;
            const std::string_view key = missing ? keyThatMatchesNothing : keys.key(row);
            const std::uint64_t hash = missing ? hashOfKey(bytesOf(number)) : keys.hash(row);
            KeyedRow::pack(
                key, number, records.empty() ? std::string_view() : records[row],
                [&](auto... pieces) { writer.add(scatter.bucketOfHash(hash), hash, pieces...); });
        }
        rows += batch.rows();
        return Commit();
    });
    return rows;
}

/// A right side that memory cannot hold is matched in pieces, with a pass over the left side for
/// each. Where that would be many long passes, both are split by other bits of the hash first.
void splitLargePair(PartitionPair pair, std::uint64_t limit, std::uint64_t round, Job &job,
                    std::vector<PartitionPair> &pairs)
{
    constexpr std::size_t parts = 32;
    if (pair.right.bytes <= 3 * limit || pair.left.bytes <= limit) {
        pairs.push_back(std::move(pair));
        return;
    }
    const auto split = [&](const Partition &side) {
        Scatter scatter(
            job, {.bytes = side.bytes, .share = 0.25, .buckets = parts, .file = side.anyFile()});
        scatterAgain(side, scatter, job,
                     [&](const Entry &entry) { return mixBits(entry.key + round) % parts; });
        return scatter.finish();
    };
    const std::vector<Partition> left = split(pair.left);
    const std::vector<Partition> right = split(pair.right);
    for (std::size_t i = 0; i < parts; ++i) {
        // A part that stays large is one very frequent key, which no split takes apart.
        if (right[i].rows > pair.right.rows / 2)
            pairs.push_back({left[i], right[i]});
        else
            splitLargePair({left[i], right[i]}, limit, round + 1, job, pairs);
    }
}

/// A hash table of as many right rows as one worker's memory holds.
class RightRows
{
public:
    struct Row
    {
        Entry entry;
        std::uint32_t next;
        bool matched;
    };

    /// Takes the reader's next pages, at least one if any is left.
    void load(PageReader &reader, const Partition &partition, std::size_t memory)
    {
        // A Row and its share of the heads take up to twice as much as the shortest entry.
        const std::size_t room = std::max<std::size_t>(
            std::min<std::uint64_t>(memory / 3, partition.bytes), reader.nextSize());
        m_bytes.clear();
        m_bytes.reserve(room + sizeof(DiskPage));
        m_rows.clear();
        for (std::size_t used = 0; reader.nextSize() > 0 && used + reader.nextSize() <= room;) {
            used += reader.nextSize();
            forEachEntry(reader.next(m_bytes), [&](const Entry &entry) {
                m_rows.append({entry, end, false});
            });
        }
        m_heads.assign(std::bit_ceil(3 * m_rows.size()), end);
        for (std::uint32_t i = 0; i < m_rows.size(); ++i)
            m_rows[i].next = std::exchange(head(m_rows[i].entry.key), i);
    }

    /// The first row with that hash, and the next with the same hash as another. Null at the end.
    Row *find(std::uint64_t hash) { return firstFrom(head(hash), hash); }
    Row *after(const Row &row) { return firstFrom(row.next, row.entry.key); }
    std::span<const Row> rows() const { return m_rows; }

private:
    static constexpr std::uint32_t end = UINT32_MAX;

    std::uint32_t &head(std::uint64_t hash) { return m_heads[hash & (m_heads.size() - 1)]; }

    Row *firstFrom(std::uint32_t index, std::uint64_t hash)
    {
        while (index != end && m_rows[index].entry.key != hash)
            index = m_rows[index].next;
        return index == end ? nullptr : &m_rows[index];
    }

    Bytes m_bytes;
    Buffer<Row> m_rows;
    Buffer<std::uint32_t> m_heads;
};

struct MatchCounts
{
    std::uint64_t left = 0;
    std::uint64_t right = 0;
    std::uint64_t nearMisses = 0;
    std::uint64_t firstNearMiss = UINT64_MAX; ///< A row of the left table.

    void add(const MatchCounts &other)
    {
        left += other.left;
        right += other.right;
        nearMisses += other.nearMisses;
        firstNearMiss = std::min(firstNearMiss, other.firstNearMiss);
    }
};

/// What all workers share.
struct MatchTarget
{
    Scatter &scatter;
    RangeBuckets bucketOf;
    std::optional<std::uint64_t> unmatchedRightFrom; ///< Set in a full join.
    std::size_t memoryPerWorker;
};

/// Matches one pair of partitions after another, for one worker.
class PairMatcher
{
public:
    MatchCounts match(const PartitionPair &pair, const MatchTarget &target, std::size_t worker,
                      Job &job)
    {
        m_counts = {};
        PageReader reader(pair.right);
        for (bool first = true; reader.nextSize() > 0; first = false) {
            m_right.load(reader, pair.right, target.memoryPerWorker);
            const bool last = reader.nextSize() == 0;
            if (first) {
                m_matchedBefore.assign(last ? 0 : pair.left.rows, false);
                m_nearBefore = m_matchedBefore;
            }
            Scatter::Writer writer = target.scatter.writer(worker);
            probe(pair.left, last, target, writer, job);
            for (const RightRows::Row &right : m_right.rows()) {
                m_counts.right += right.matched ? 1 : 0;
                if (!right.matched && target.unmatchedRightFrom) {
                    const KeyedRow row(right.entry.payload);
                    addMatch(*target.unmatchedRightFrom + row.row(), row, target, writer);
                }
            }
        }
        return m_counts;
    }

private:
    static void addMatch(std::uint64_t place, const KeyedRow &right, const MatchTarget &target,
                         Scatter::Writer &writer)
    {
        writer.add(target.bucketOf(place), place,
                   std::string_view(right.key.end(), right.record.end()));
    }

    struct Probe
    {
        std::string_view left;
        RightRows::Row *right;
    };

    /// A page is looked up as a whole before its rows are compared, so that the processor can wait
    /// for many of them at once.
    void probe(const Partition &lefts, bool last, const MatchTarget &target,
               Scatter::Writer &writer, Job &job)
    {
        constexpr std::size_t lookAhead = 8;
        std::size_t index = 0;
        for (PageReader reader(lefts); reader.nextSize() > 0; job.checkpoint()) {
            m_leftPage.clear();
            m_probes.clear();
            forEachEntry(reader.next(m_leftPage), [&](const Entry &entry) {
                m_probes.append({entry.payload, m_right.find(entry.key)});
            });
            for (std::size_t i = 0; i < m_probes.size(); ++i) {
                if (const auto *later =
                        m_probes[std::min(i + lookAhead, m_probes.size() - 1)].right)
                    prefetch(later->entry.payload);
                const KeyedRow left(m_probes[i].left);
                const bool matched = addMatches(left, m_probes[i].right, target, writer, job);
                count(left, index++, matched, m_probes[i].right != nullptr, last);
            }
        }
    }

    bool addMatches(const KeyedRow &left, RightRows::Row *first, const MatchTarget &target,
                    Scatter::Writer &writer, Job &job)
    {
        bool matched = false;
        for (RightRows::Row *candidate = first; candidate; candidate = m_right.after(*candidate)) {
            if (candidate != first)
                job.checkpoint();
            if (const KeyedRow right(candidate->entry.payload); right.key == left.key) {
                matched = candidate->matched = true;
                addMatch(left.row(), right, target, writer);
            }
        }
        return matched;
    }

    /// A left row's fate is known once it has met the last piece of the right rows.
    void count(const KeyedRow &left, std::size_t index, bool matched, bool near, bool last)
    {
        if (!m_matchedBefore.empty()) {
            matched = m_matchedBefore[index] = matched || m_matchedBefore[index];
            near = m_nearBefore[index] = near || m_nearBefore[index];
        }
        if (last && matched)
            ++m_counts.left;
        else if (last && near)
            m_counts.add({.nearMisses = 1, .firstNearMiss = left.row()});
    }

    Buffer<Probe> m_probes;
    RightRows m_right;
    Bytes m_leftPage;
    MatchCounts m_counts;
    /// For each left row, when the right rows come in several pieces.
    std::vector<bool> m_matchedBefore;
    std::vector<bool> m_nearBefore;
};

std::vector<PartitionPair> partitionBoth(const JoinPlan &plan, JoinReport &report, Job &job)
{
    const bool full = plan.kind == JoinKind::Full;
    job.beginStage(tr("Reading %1").arg(plan.right->name()));
    const std::uint64_t leftBytes =
        estimatedRows(*plan.left) * (entryHeaderSize + KeyedRow::overhead);
    Scatter rightScatter(job,
                         {.bytes = bytesAsEntries(*plan.right, KeyedRow::overhead), .share = 0.4});
    report.right.rows =
        scatterByKey(*plan.right, plan.rightKeys,
                     full ? Carry::RecordsWithoutKeysToo : Carry::Records, rightScatter, job);
    const std::vector<Partition> right = rightScatter.finish();

    job.beginStage(tr("Reading %1").arg(plan.left->name()));
    Scatter leftScatter(job, {.bytes = leftBytes, .share = 0.6, .buckets = right.size()});
    report.left.rows = scatterByKey(*plan.left, plan.leftKeys, Carry::Keys, leftScatter, job);
    const std::vector<Partition> left = leftScatter.finish();

    job.beginStage(tr("Matching"));
    const std::uint64_t limit = std::max(Reservation::available() / (12 * job.threads()), 64 * KiB);
    std::vector<PartitionPair> pairs;
    for (std::size_t i = 0; i < right.size(); ++i) {
        report.spilledBytes += left[i].diskBytes + right[i].diskBytes;
        splitLargePair({left[i], right[i]}, limit, 1, job, pairs);
    }
    return pairs;
}

QString spelledKey(const JoinPlan &plan, std::uint64_t leftRow, Job &job)
{
    const auto row = fetchRows(*plan.left, job, leftRow, 1, Cells::Texts);
    QStringList cells;
    for (const JoinColumn &key : plan.leftKeys) {
        for (const std::string_view text : row->column(key.column).texts)
            cells << quotedExcerpt(text);
    }
    return cells.join(u", ");
}

} // namespace

Matches findMatches(const JoinPlan &plan, Job &job)
{
    JoinReport report{.left = {plan.left->name()}, .right = {plan.right->name()}};
    std::vector<PartitionPair> pairs = partitionBoth(plan, report, job);
    std::uint64_t rightBytes = 0;
    for (const PartitionPair &pair : pairs)
        rightBytes += pair.right.bytes;

    const bool full = plan.kind == JoinKind::Full;
    const std::uint64_t places = report.left.rows + (full ? report.right.rows : 0);
    const double oneMatchEach =
        double(rightBytes) / double(std::max<std::uint64_t>(report.right.rows, 1)) * double(places);
    const double likely = std::min(oneMatchEach, double(rightBytes + plan.left->estimatedBytes()));
    Scatter scatter(job, {.bytes = std::uint64_t(likely), .share = 0.6});
    const MatchTarget target{
        .scatter = scatter,
        .bucketOf = RangeBuckets(places, scatter.buckets()),
        .unmatchedRightFrom = full ? std::optional(report.left.rows) : std::nullopt,
        .memoryPerWorker =
            std::clamp(Reservation::available() / job.threads(), 64 * KiB, 256 * MiB)};

    MatchCounts counts;
    std::uint64_t done = 0;
    std::vector<PairMatcher> matchers(job.threads());
    Workers(job, target.memoryPerWorker)
        .run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
            if (index >= pairs.size())
                return std::nullopt;
            return [&, index, found = matchers[worker].match(pairs[index], target, worker, job)] {
                counts.add(found);
                job.report(done += pairs[index].right.bytes, rightBytes);
            };
        });

    auto entries = std::make_unique<SortedEntries>(scatter.finish());
    report.left.matched = counts.left;
    report.right.matched = counts.right;
    report.rows = entries->rows() + (plan.kind == JoinKind::Inner ? 0 : report.left.unmatched());
    report.spilledBytes += entries->diskBytes();
    report.nearMisses = counts.nearMisses;
    if (counts.nearMisses > 0)
        report.nearMissExample = spelledKey(plan, counts.firstNearMiss, job);
    return {std::move(entries), std::move(report),
            std::async(std::launch::async, [used = std::move(pairs)]() mutable { used.clear(); })};
}

} // namespace riffle
