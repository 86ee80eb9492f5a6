#include "steps/join/joined_source.h"

#include "core/wording.h"
#include "steps/spill/sub_stage.h"

namespace riffle {

JoinedSource::JoinedSource(std::shared_ptr<Source> left, std::function<JoinPlan()> makePlan,
                           StepContext &context)
    : StepSource(std::move(left))
    , m_makePlan(std::move(makePlan))
    , m_guess(context.guess ? context.guess : std::make_shared<std::atomic<int>>())
{
    constexpr std::uint64_t firstRows = 10'000;
    checkAlignment(context.job, context.guess ? Scan{.until = firstRows} : Scan());
}

std::shared_ptr<JoinedSource::Findings> JoinedSource::current() const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_findings || !m_findings->plan.isCurrent())
        m_findings = std::make_shared<Findings>(m_makePlan());
    return m_findings;
}

void JoinedSource::checkAlignment(Job &job, const Scan &rows)
{
    while (!current()->plan.leftKeys.empty() && alignment() != Alignment::None && !report()) {
        try {
            return scanPairs(job, rows, [](const Batch &, std::size_t) { return Commit(); });
        } catch (const Misaligned &found) {
            *m_guess = int(found.atMost);
        }
    }
}

void JoinedSource::settle(Job &job)
{
    input().settle(job);
    current()->plan.right->settle(job);
    checkAlignment(job, {});
}

void JoinedSource::scan(Job &job, const Scan &scan, const Visitor &visit)
{
    if (scan.preview)
        withRestart([&] { checkAlignment(job, {.until = scan.until}); });
    try {
        scanPairs(job, scan, visit);
    } catch (const Misaligned &found) {
        *m_guess = int(found.atMost);
        throw GuessRevised();
    } catch (const GuessRevised &) {
        // The right table would think again at its next scan, but matches that were found need
        // none.
        current()->plan.right->settle(job);
        throw;
    }
}

const Matches &JoinedSource::matches(Findings &findings, Job &job)
{
    const std::unique_lock lock = lockPatiently(findings.matching, job);
    if (!findings.matches) {
        const SubStage joining(job, tr("Joining"));
        findings.matches = findMatches(findings.plan, job);
        const std::scoped_lock reporting(m_mutex);
        findings.report = findings.matches->report;
    }
    return *findings.matches;
}

std::unique_ptr<Pairing> JoinedSource::pairing(Findings &findings, Job &job)
{
    if (findings.plan.leftKeys.empty())
        return pairByPosition(findings.plan, job);
    if (alignment() == Alignment::None)
        return pairByMatches(findings.plan, matches(findings, job), job);
    return pairInLockstep(findings.plan, alignment(), job);
}

void JoinedSource::scanPairs(Job &job, const Scan &scan, const Visitor &visit)
{
    const std::shared_ptr<Findings> findings = current();
    const std::shared_ptr<const JoinPlan> plan(findings, &findings->plan);
    const std::unique_ptr<Pairing> pairs = pairing(*findings, job);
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
        JoinedBatch batch(plan, std::span<const RecordPair>(batches[worker].pairs));
        batch.firstRow = firstRows[worker];
        return batch.firstRow + batch.rows() > scan.from ? visit(batch, worker) : Commit();
    });

    const std::scoped_lock lock(m_mutex);
    if (ended && !findings->report) {
        findings->report = {.left = {plan->left->name(), rows, rows},
                            .right = {plan->right->name(), rows, rows},
                            .rows = rows,
                            .inLockstep = true};
    }
}

std::optional<JoinReport> JoinedSource::report() const
{
    const std::shared_ptr<Findings> findings = current();
    const std::scoped_lock lock(m_mutex);
    return findings->report;
}

std::optional<std::uint64_t> JoinedSource::rowCount() const
{
    const std::optional<JoinReport> known = report();
    return known ? std::optional(known->rows) : std::nullopt;
}

std::uint64_t JoinedSource::estimatedBytes() const
{
    return input().estimatedBytes() + current()->plan.right->estimatedBytes();
}

std::unique_ptr<Batch> JoinedSource::unpack(Records records) const
{
    const std::shared_ptr<Findings> findings = current();
    return std::make_unique<JoinedBatch>(std::shared_ptr<const JoinPlan>(findings, &findings->plan),
                                         records);
}

QList<Note> JoinedSource::notes() const
{
    const std::shared_ptr<Findings> findings = current();
    const Source &right = *findings->plan.right;
    QList<Note> notes = input().notes();
    // A fix changes how the recipe's source is read, so those for the other file are left out.
    for (const Note &note : right.notes())
        notes << Note{right.name() + ": " + note.text};
    const std::optional<JoinReport> known = report();
    if (known && !findings->plan.leftKeys.empty())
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
