#pragma once

#include "steps/derive/step_source.h"
#include "steps/join/pairing.h"
#include "steps/step.h"

namespace riffle {

/// The result of a join. Tables that seem aligned stream in lockstep, and are checked as they go.
class JoinedSource final : public StepSource
{
public:
    /// Looks at the first rows. With no place to keep a guess, it checks all of them.
    JoinedSource(JoinPlan plan, StepContext &context);

    std::shared_ptr<const Schema> schema() const override { return m_plan.schema; }
    void settle(Job &job) override;
    void scan(Job &job, const Scan &scan, const Visitor &visit) override;
    std::optional<std::uint64_t> rowCount() const override;
    std::uint64_t estimatedBytes() const override;
    std::unique_ptr<Batch> unpack(Records records) const override;
    std::optional<TextRecords> textRecords() const override { return m_plan.text; }
    QList<Note> notes() const override;

    std::optional<JoinReport> report() const;

private:
    Alignment alignment() const { return Alignment(m_guess->load()); }
    void checkAlignment(Job &job, const Scan &rows);
    const Matches &matches(Job &job);
    std::unique_ptr<Pairing> pairing(Job &job);
    void scanPairs(Job &job, const Scan &scan, const Visitor &visit);

    const JoinPlan m_plan;
    std::shared_ptr<std::atomic<int>> m_guess;
    std::timed_mutex m_matching;
    std::optional<Matches> m_matches;
    mutable std::mutex m_mutex;
    std::optional<JoinReport> m_report;
};

} // namespace riffle
