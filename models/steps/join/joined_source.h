#pragma once

#include "steps/derive/step_source.h"
#include "steps/join/pairing.h"
#include "steps/step.h"

namespace riffle {

/// The result of a join. Tables that seem aligned stream in lockstep, and are checked as they go.
class JoinedSource final : public StepSource
{
public:
    /// Looks at the first rows or, with no place to keep a guess, at all of them.
    /// `makePlan` is called again whenever a table has revised its columns.
    JoinedSource(std::shared_ptr<Source> left, std::function<JoinPlan()> makePlan,
                 StepContext &context);

    std::shared_ptr<const Schema> schema() const override { return current()->plan.schema; }
    void settle(Job &job) override;
    void scan(Job &job, const Scan &scan, const Visitor &visit) override;
    std::optional<std::uint64_t> rowCount() const override;
    std::uint64_t estimatedBytes() const override;
    std::unique_ptr<Batch> unpack(Records records) const override;
    std::optional<TextRecords> textRecords() const override { return current()->plan.text; }
    QList<Note> notes() const override;

    std::optional<JoinReport> report() const;

private:
    /// A plan, and what has been found with it.
    struct Findings
    {
        const JoinPlan plan;
        std::timed_mutex matching{};
        std::optional<Matches> matches{};
        std::optional<JoinReport> report{}; ///< Guarded by the source's mutex.
    };

    std::shared_ptr<Findings> current() const;
    Alignment alignment() const { return Alignment(m_guess->load()); }
    void checkAlignment(Job &job, const Scan &rows);
    const Matches &matches(Findings &findings, Job &job);
    std::unique_ptr<Pairing> pairing(Findings &findings, Job &job);
    void scanPairs(Job &job, const Scan &scan, const Visitor &visit);

    std::function<JoinPlan()> m_makePlan;
    std::shared_ptr<std::atomic<int>> m_guess;
    mutable std::mutex m_mutex;
    mutable std::shared_ptr<Findings> m_findings;
};

} // namespace riffle
