#pragma once

#include "steps/spill/entry_cursor.h"

#include <deque>
#include <thread>

namespace riffle {

/// Scans a table in the background, a few batches ahead, so that it can be read beside another.
class RowCursor final : public EntryCursor
{
public:
    /// Adds an entry for each row of the batch, with its bytes.
    using Fill = std::function<void(const Batch &, std::size_t worker, EntryRun &)>;
    enum class Progress : std::uint8_t { Silent, Reported };

    /// `job` is the reader's. What the scan throws comes out of peek().
    RowCursor(Source &source, Job &job, Progress progress, Fill fill);
    /// Each entry is a row's number and its record.
    RowCursor(Source &source, Job &job, Progress progress);
    ~RowCursor() override;

private:
    std::shared_ptr<const EntryRun> nextRun() override;
    void scanAll(Source &source, const Fill &fill);
    void handOver(std::shared_ptr<const EntryRun> run);

    Job &m_readerJob;
    Job m_scanJob;
    Progress m_progress;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<std::shared_ptr<const EntryRun>> m_ready;
    bool m_ended = false;
    std::exception_ptr m_failure;
    std::jthread m_scanner; ///< Last, so that it starts after the rest and ends before.
};

} // namespace riffle
