#pragma once

#include "steps/derive/step_source.h"
#include "steps/spill/sorted_entries.h"

namespace riffle {

/// The input's own records in another order. The first scan collects them, and later ones read
/// what was collected.
class ReorderedSource : public StepSource
{
public:
    using StepSource::StepSource;

    void scan(Job &job, const Scan &scan, const Visitor &visit) override;
    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return input().unpack(records);
    }
    std::optional<TextRecords> textRecords() const override { return input().textRecords(); }

protected:
    using RecordVisitor =
        std::function<Commit(std::uint64_t firstRow, Records, std::size_t worker)>;

    /// What the job is said to do during collect().
    virtual QString stage() const = 0;
    /// Scans the input, and returns its rows as entries that are ordered as the result is.
    virtual std::vector<Partition> collect(Job &job) = 0;
    /// Takes off whatever collect() stored beside each record.
    virtual void trimToRecords(std::span<std::string_view> /*payloads*/) const { }
    virtual void scanRecords(SortedEntries &entries, Job &job, const Scan &scan,
                             const RecordVisitor &visit);

private:
    std::shared_ptr<SortedEntries> collected(Job &job);

    std::timed_mutex m_collecting;
    std::shared_ptr<SortedEntries> m_entries;
    std::shared_ptr<const Schema> m_collectedSchema;
};

} // namespace riffle
