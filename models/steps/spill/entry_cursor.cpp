#include "steps/spill/entry_cursor.h"

namespace riffle {

bool EntryCursor::moveToNextRun()
{
    m_next = m_end = nullptr;
    m_run.reset();
    m_run = nextRun();
    if (!m_run)
        return false;
    m_next = m_run->entries.begin();
    m_end = m_run->entries.end();
    return true;
}

void cutAndWork(Job &job, std::size_t bytesPerWorker,
                const std::function<bool(std::size_t worker)> &cut,
                const std::function<Commit(std::size_t worker)> &work)
{
    Relay relay;
    Workers workers(job, bytesPerWorker + 4 * bytesPerCutBatch);
    workers.run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
        Relay::Turn turn(relay, index);
        if (!turn.wait() || !cut(worker))
            return std::nullopt;
        turn.pass();
        return work(worker);
    });
}

} // namespace riffle
