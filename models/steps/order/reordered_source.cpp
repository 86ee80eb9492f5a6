#include "steps/order/reordered_source.h"

#include "steps/spill/sub_stage.h"

namespace riffle {

std::shared_ptr<SortedEntries> ReorderedSource::collected(Job &job)
{
    const std::unique_lock lock = lockPatiently(m_collecting, job);
    if (!m_entries || *m_collectedSchema != *schema()) {
        m_entries.reset();
        const SubStage collecting(job, stage());
        m_entries = std::make_shared<SortedEntries>(collect(job));
        m_collectedSchema = schema();
    }
    return m_entries;
}

void ReorderedSource::scan(Job &job, const Scan &scan, const Visitor &visit)
{
    const auto unpackAndVisit = [&](std::uint64_t firstRow, Records records, std::size_t worker) {
        const std::unique_ptr<Batch> batch = unpack(records);
        batch->firstRow = firstRow;
        return visit(*batch, worker);
    };
    try {
        scanRecords(*collected(job), job, scan, unpackAndVisit);
    } catch (const GuessRevised &) {
        // The input would think again at its next scan, but records that were collected need none.
        settle(job);
        throw;
    }
}

void ReorderedSource::scanRecords(SortedEntries &entries, Job &job, const Scan &scan,
                                  const RecordVisitor &visit)
{
    entries.scan(job, scan, [&](EntryBatch &batch, std::size_t worker) {
        trimToRecords(batch.payloads);
        return visit(batch.firstRow, batch.payloads, worker);
    });
}

} // namespace riffle
