#include "steps/spill/row_cursor.h"

namespace riffle {

namespace {

constexpr std::size_t runsAhead = 8;

RowCursor::Fill recordCopier(std::size_t threads)
{
    const auto scratch = std::make_shared<std::vector<Column>>(threads);
    return [scratch](const Batch &batch, std::size_t worker, EntryRun &run) {
        const Records records = batch.records((*scratch)[worker]);
        std::size_t size = 0;
        for (const std::string_view record : records)
            size += record.size();
        char *out = run.bytes.extend(size);
        Entry *entries = run.entries.extend(records.size());
        for (std::size_t row = 0; row < records.size(); ++row) {
            entries[row] = {batch.firstRow + row, {out, records[row].size()}};
            out = std::copy_n(records[row].data(), records[row].size(), out);
        }
    };
}

} // namespace

RowCursor::RowCursor(Source &source, Job &job, Progress progress, Fill fill)
    : m_readerJob(job)
    , m_scanJob(job.threads())
    , m_progress(progress)
    , m_scanner([this, &source, fill = std::move(fill)] { scanAll(source, fill); })
{
}

RowCursor::RowCursor(Source &source, Job &job, Progress progress)
    : RowCursor(source, job, progress, recordCopier(job.threads()))
{
}

RowCursor::~RowCursor()
{
    const std::scoped_lock lock(m_mutex);
    m_scanJob.cancel();
    m_changed.notify_all();
}

void RowCursor::scanAll(Source &source, const Fill &fill)
{
    std::exception_ptr failure;
    try {
        const auto copy = [&](const Batch &batch, std::size_t worker) -> Commit {
            const auto run = std::make_shared<EntryRun>();
            fill(batch, worker, *run);
            return [this, run] { handOver(run); };
        };
        source.scan(m_scanJob, {.bytesPerWorker = runsAhead * bytesPerCutBatch}, copy);
    } catch (...) {
        failure = std::current_exception();
    }
    const std::scoped_lock lock(m_mutex);
    m_ended = true;
    m_failure = failure;
    m_changed.notify_all();
}

void RowCursor::handOver(std::shared_ptr<const EntryRun> run)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return m_ready.size() < runsAhead || m_scanJob.isCancelled(); });
    m_scanJob.checkpoint();
    m_ready.push_back(std::move(run));
    m_changed.notify_all();
}

std::shared_ptr<const EntryRun> RowCursor::nextRun()
{
    for (;;) {
        m_readerJob.checkpoint();
        if (m_progress == Progress::Reported) {
            const auto scanned = m_scanJob.progress();
            m_readerJob.report(scanned.done, scanned.total);
        }
        std::unique_lock lock(m_mutex);
        if (!m_ready.empty()) {
            std::shared_ptr<const EntryRun> run = std::move(m_ready.front());
            m_ready.pop_front();
            // The scan is woken for several batches at once.
            if (m_ready.size() <= runsAhead / 2)
                m_changed.notify_all();
            return run;
        }
        if (m_failure)
            std::rethrow_exception(m_failure);
        if (m_ended)
            return nullptr;
        m_changed.wait_for(lock, std::chrono::milliseconds(50));
    }
}

} // namespace riffle
