#pragma once

#include "core/source.h"
#include "steps/spill/partition.h"

namespace riffle {

/// Consecutive entries, with the bytes that they point into.
struct EntryRun
{
    Buffer<Entry> entries;
    Bytes bytes;
};

/// Keeps entries valid after their cursor has moved on.
using HeldRuns = std::vector<std::shared_ptr<const EntryRun>>;

/// Hands out entries one by one, while other threads prepare those to come.
class EntryCursor
{
public:
    virtual ~EntryCursor() = default;

    /// Null at the end.
    const Entry *peek() { return m_next != m_end || moveToNextRun() ? m_next : nullptr; }
    /// Moves past the entry that peek() gave.
    void skip() { ++m_next; }
    /// That entry, which stays valid with `held`. One list serves one cursor.
    const Entry &hold(HeldRuns &held) const
    {
        if (held.empty() || held.back() != m_run)
            held.push_back(m_run);
        return *m_next;
    }
    const Entry &take(HeldRuns &held)
    {
        const Entry &entry = hold(held);
        skip();
        return entry;
    }

protected:
    /// Never empty, and null at the end.
    virtual std::shared_ptr<const EntryRun> nextRun() = 0;

private:
    bool moveToNextRun();

    std::shared_ptr<const EntryRun> m_run;
    const Entry *m_next = nullptr;
    const Entry *m_end = nullptr;
};

/// How much makes a batch, counting `entryHeaderSize` for each row.
constexpr std::size_t bytesPerCutBatch = 256 * KiB;

/// Runs tasks of two parts: `cut` takes rows from cursors, one worker at a time, and returns false
/// when none were left; `work` then runs beside the other workers.
void cutAndWork(Job &job, std::size_t bytesPerWorker,
                const std::function<bool(std::size_t worker)> &cut,
                const std::function<Commit(std::size_t worker)> &work);

} // namespace riffle
