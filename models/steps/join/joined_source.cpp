#include "steps/join/joined_source.h"

#include "core/wording.h"
#include "steps/spill/sub_stage.h"

namespace riffle {

JoinedSource::JoinedSource(JoinPlan plan, StepContext &context)
    : StepSource(plan.left)
    , m_plan(std::move(plan))
    , m_guess(context.guess ? context.guess : std::make_shared<std::atomic<int>>())
{
    constexpr std::uint64_t firstRows = 10'000;
    checkAlignment(context.job, context.guess ? Scan{.until = firstRows} : Scan());
}

void JoinedSource::checkAlignment(Job &job, const Scan &rows)
{
    while (!m_plan.leftKeys.empty() && alignment() != Alignment::None && !report()) {
        try {
            return scanPairs(job, rows, [](const Batch &, std::size_t) { return Commit(); });
        } catch (const Misaligned &found) {
            *m_guess = int(found.atMost);
        }
    }
}

void JoinedSource::settle(Job &job)
{
    m_plan.left->settle(job);
    m_plan.right->settle(job);
    // Whoever applied this step must do so again with the revised columns.
    if (*m_plan.left->schema() != *m_plan.leftSchema
        || *m_plan.right->schema() != *m_plan.rightSchema)
        throw GuessRevised();
    checkAlignment(job, {});
}

void JoinedSource::scan(Job &job, const Scan &scan, const Visitor &visit)
{
    if (scan.preview)
        checkAlignment(job, {.until = scan.until});
    try {
        scanPairs(job, scan, visit);
    } catch (const Misaligned &found) {
        *m_guess = int(found.atMost);
        throw GuessRevised();
    }
}

const Matches &JoinedSource::matches(Job &job)
{
    const std::unique_lock lock = lockPatiently(m_matching, job);
    if (!m_matches) {
        const SubStage joining(job, tr("Joining"));
        m_matches = findMatches(m_plan, job);
        const std::scoped_lock reporting(m_mutex);
        m_report = m_matches->report;
    }
    return *m_matches;
}

std::unique_ptr<Pairing> JoinedSource::pairing(Job &job)
{
    if (m_plan.leftKeys.empty())
        return pairByPosition(m_plan, job);
    if (alignment() == Alignment::None)
        return pairByMatches(m_plan, matches(job), job);
    return pairInLockstep(m_plan, alignment(), job);
}

void JoinedSource::scanPairs(Job &job, const Scan &scan, const Visitor &visit)
{
    const std::unique_ptr<Pairing> pairs = pairing(job);
    std::vector<PairedRows> batches(job.threads());
    std::vector<std::uint64_t> firstRows(job.threads());
    std::uint64_t rows = 0;
    bool ended = false;
    const auto cut = [&](std::size_t worker) {
        if (rows >= scan.until)
            return false;
        batches[worker].pairs.clear();
        pairs->pairNext(batches[worker]);
        firstRows[worker] = std::exchange(rows, rows + batches[worker].pairs.size());
        ended = batches[worker].pairs.empty();
        return !ended;
    };
    cutAndWork(job, scan.bytesPerWorker + 2 * MiB, cut, [&](std::size_t worker) {
        const std::pair held(std::move(batches[worker].leftRuns),
                             std::move(batches[worker].rightRuns));
        JoinedBatch batch(m_plan, std::span<const RecordPair>(batches[worker].pairs));
        batch.firstRow = firstRows[worker];
        return batch.firstRow + batch.rows() > scan.from ? visit(batch, worker) : Commit();
    });

    const std::scoped_lock lock(m_mutex);
    if (ended && !m_report) {
        m_report = {.left = {m_plan.left->name(), rows, rows},
                    .right = {m_plan.right->name(), rows, rows},
                    .rows = rows,
                    .inLockstep = true};
    }
}

std::optional<JoinReport> JoinedSource::report() const
{
    const std::scoped_lock lock(m_mutex);
    return m_report;
}

std::optional<std::uint64_t> JoinedSource::rowCount() const
{
    const std::optional<JoinReport> known = report();
    return known ? std::optional(known->rows) : std::nullopt;
}

std::uint64_t JoinedSource::estimatedBytes() const
{
    return m_plan.left->estimatedBytes() + m_plan.right->estimatedBytes();
}

std::unique_ptr<Batch> JoinedSource::unpack(Records records) const
{
    return std::make_unique<JoinedBatch>(m_plan, records);
}

QList<Note> JoinedSource::notes() const
{
    QList<Note> notes = m_plan.left->notes();
    // A fix changes how the recipe's source is read, so those for the other file are left out.
    for (const Note &note : m_plan.right->notes())
        notes << Note{m_plan.right->name() + ": " + note.text};
    const std::optional<JoinReport> known = report();
    if (known && !m_plan.leftKeys.empty())
        notes << Note{known->text()};
    if (known && known->nearMisses > 0) {
        notes << Note{
            tr("%1 of %2 would match if the keys were trimmed or read as numbers, such "
               "as %3. Trim them, or give both columns the same type.")
                .arg(counted(known->nearMisses, tr("unmatched row"), tr("unmatched rows")),
                     known->left.name, known->nearMissExample)};
    }
    return notes;
}

} // namespace riffle
