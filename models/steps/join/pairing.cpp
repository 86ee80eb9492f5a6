#include "steps/join/pairing.h"

#include "core/wording.h"
#include "steps/spill/row_cursor.h"
#include "steps/spill/scatter.h"

namespace riffle {

namespace {

/// Fills a batch from `next`, which gives one pair at a time. Where a batch ends depends on the
/// data alone.
template<typename Next>
void fillBatch(PairedRows &rows, Next next)
{
    // A few matches far apart would otherwise hold on to much of the left table.
    constexpr std::size_t mostLeftRuns = 4;
    for (std::size_t bytes = 0; bytes < bytesPerCutBatch && rows.leftRuns.size() < mostLeftRuns;) {
        const std::optional<RecordPair> pair = next();
        if (!pair)
            return;
        rows.pairs.append(*pair);
        bytes += entryHeaderSize + pair->left.size() + pair->right.size();
    }
}

class PositionPairing final : public Pairing
{
public:
    PositionPairing(const JoinPlan &plan, Job &job)
        : m_plan(plan)
        , m_left(*plan.left, job, RowCursor::Progress::Reported)
        , m_right(*plan.right, job, RowCursor::Progress::Silent)
    {
    }

    void pairNext(PairedRows &rows) override
    {
        fillBatch(rows, [&]() -> std::optional<RecordPair> {
            const Entry *left = m_left.peek();
            const Entry *right = m_right.peek();
            if (left && right)
                return RecordPair{m_left.take(rows.leftRuns).payload,
                                  m_right.take(rows.rightRuns).payload};
            if (left)
                throw unequalLengths(*m_plan.right, left->key, *m_plan.left);
            if (right)
                throw unequalLengths(*m_plan.left, right->key, *m_plan.right);
            return std::nullopt;
        });
    }

private:
    static Error unequalLengths(const Source &shorter, std::uint64_t rows, const Source &longer)
    {
        return {{.file = shorter.name()},
                tr("It ends after %1, but %2 goes on.")
                    .arg(counted(rows, tr("row"), tr("rows")), longer.name()),
                tr("To be paired by position they need the same number of rows. Check their "
                   "headers, or join them on a key.")};
    }

    const JoinPlan &m_plan;
    RowCursor m_left;
    RowCursor m_right;
};

/// Makes entries of a key's hash and a KeyedRow, whose key is empty where it is missing.
RowCursor::Fill keyedRowCopier(const std::vector<JoinColumn> &columns, const Job &job)
{
    const auto allKeys = std::make_shared<std::vector<JoinKeys>>(
        JoinKeys::forWorkers(columns, JoinKeys::Need::Order, job));
    const auto scratch = std::make_shared<std::vector<Column>>(job.threads());
    return [=](const Batch &batch, std::size_t worker, EntryRun &run) {
        JoinKeys &keys = (*allKeys)[worker];
        keys.read(batch);
        const auto keyOf = [&](std::size_t row) {
            return keys.isMissing(row) ? std::string_view() : keys.key(row);
        };
        const Records records = batch.records((*scratch)[worker]);
        std::size_t size = 0;
        for (std::size_t row = 0; row < records.size(); ++row)
            KeyedRow::pack(keyOf(row), 0, records[row],
                           [&](auto... pieces) { size += (pieces.size() + ...); });
        char *out = run.bytes.extend(size);
        run.entries.resize(records.size());
        for (std::size_t row = 0; row < records.size(); ++row) {
            const char *start = out;
            KeyedRow::pack(keyOf(row), batch.firstRow + row, records[row], [&](auto... pieces) {
                ((out = std::copy_n(pieces.data(), pieces.size(), out)), ...);
            });
            run.entries[row] = {keys.hash(row), {start, out}};
        }
    };
}

class LockstepPairing final : public Pairing
{
public:
    LockstepPairing(const JoinPlan &plan, Alignment assumed, Job &job)
        : m_job(job)
        , m_left(*plan.left, job, RowCursor::Progress::Reported, keyedRowCopier(plan.leftKeys, job))
        , m_right(*plan.right, job, RowCursor::Progress::Silent,
                  keyedRowCopier(plan.rightKeys, job))
    {
        constexpr std::size_t bytesPerHash = entryHeaderSize + sizeof(std::uint64_t);
        if (assumed == Alignment::Unique)
            m_hashes.emplace(
                job, ScatterPlan{.bytes = estimatedRows(*plan.left) * bytesPerHash, .share = 0.5});
    }

    void pairNext(PairedRows &rows) override
    {
        std::string_view lastKey = m_lastKey;
        std::optional<Scatter::Writer> hashes;
        if (m_hashes)
            hashes.emplace(m_hashes->writer(0));
        fillBatch(rows, [&]() -> std::optional<RecordPair> {
            if (bool(m_left.peek()) != bool(m_right.peek()))
                throw Misaligned{Alignment::None};
            if (!m_left.peek())
                return std::nullopt;
            const Entry &entry = m_left.take(rows.leftRuns);
            const KeyedRow left(entry.payload);
            const KeyedRow right(m_right.take(rows.rightRuns).payload);
            if (left.key.empty() || left.key != right.key)
                throw Misaligned{Alignment::None};
            if (hashes)
                hashes->add(m_hashes->bucketOfHash(entry.key), entry.key,
                            bytesOf(left.bigEndianRow));
            else if (const int order = left.key.compare(lastKey); order <= 0)
                throw Misaligned{order == 0 ? Alignment::None : Alignment::Unique};
            lastKey = left.key;
            return RecordPair{left.record, right.record};
        });
        m_lastKey = lastKey;
        hashes.reset();
        if (rows.pairs.empty() && m_hashes)
            requireNoRepeats();
    }

private:
    void requireNoRepeats()
    {
        SortedEntries hashes(m_hashes->finish());
        m_hashes.reset();
        std::optional<std::uint64_t> last;
        for (const auto cursor = hashes.read(m_job); const Entry *entry = cursor->peek();
             cursor->skip()) {
            if (std::exchange(last, entry->key) == entry->key)
                throw Misaligned{Alignment::None};
        }
    }

    Job &m_job;
    RowCursor m_left;
    RowCursor m_right;
    std::string m_lastKey;
    std::optional<Scatter> m_hashes;
};

class MatchPairing final : public Pairing
{
public:
    MatchPairing(const JoinPlan &plan, const Matches &matches, Job &job)
        : m_keepsUnmatched(plan.kind != JoinKind::Inner)
        , m_matches(matches.entries->read(job))
        , m_left(*plan.left, job, RowCursor::Progress::Reported)
    {
    }

    void pairNext(PairedRows &rows) override
    {
        fillBatch(rows, [&] { return nextPair(rows); });
    }

private:
    std::optional<RecordPair> nextPair(PairedRows &rows)
    {
        const Entry *match = m_matches->peek();
        for (; const Entry *left = m_left.peek(); m_left.skip()) {
            if (match && match->key == left->key) {
                m_leftMatched = true;
                return RecordPair{m_left.hold(rows.leftRuns).payload, takeMatch(rows)};
            }
            if (!std::exchange(m_leftMatched, false) && m_keepsUnmatched)
                return RecordPair{m_left.take(rows.leftRuns).payload, {}};
        }
        return match ? std::optional(RecordPair{{}, takeMatch(rows)}) : std::nullopt;
    }

    std::string_view takeMatch(PairedRows &rows)
    {
        return m_matches->take(rows.rightRuns).payload.substr(sizeof(std::uint64_t));
    }

    bool m_keepsUnmatched;
    bool m_leftMatched = false;
    std::unique_ptr<EntryCursor> m_matches;
    RowCursor m_left;
};

} // namespace

std::unique_ptr<Pairing> pairByPosition(const JoinPlan &plan, Job &job)
{
    return std::make_unique<PositionPairing>(plan, job);
}

std::unique_ptr<Pairing> pairInLockstep(const JoinPlan &plan, Alignment assumed, Job &job)
{
    return std::make_unique<LockstepPairing>(plan, assumed, job);
}

std::unique_ptr<Pairing> pairByMatches(const JoinPlan &plan, const Matches &matches, Job &job)
{
    return std::make_unique<MatchPairing>(plan, matches, job);
}

} // namespace riffle
