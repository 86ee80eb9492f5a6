#pragma once

#include "steps/spill/entry_cursor.h"

namespace riffle {

/// Consecutive entries, for one worker.
struct EntryBatch
{
    std::uint64_t firstRow = 0;
    Buffer<std::string_view> payloads;
    HeldRuns held;
};

/// Partitions that follow one another in order, each sorted in memory when it is read. One that
/// the budget cannot hold is split first. No two entries may be equal.
class SortedEntries
{
public:
    explicit SortedEntries(std::vector<Partition> partitions);

    std::uint64_t rows() const { return m_rows; }
    std::uint64_t bytes() const { return m_bytes; }
    std::uint64_t diskBytes() const { return m_diskBytes; }

    /// Reads from entry number `first` on. Several threads may each have a cursor.
    std::unique_ptr<EntryCursor> read(Job &job, std::uint64_t first = 0);
    /// Like Source::scan(): where batches begin and end depends on the entries alone.
    void scan(Job &job, const Scan &scan,
              const std::function<Commit(EntryBatch &, std::size_t worker)> &visit);

private:
    std::timed_mutex m_mutex;
    std::shared_ptr<const std::vector<Partition>> m_partitions;
    std::uint64_t m_rows = 0;
    std::uint64_t m_bytes = 0;
    std::uint64_t m_diskBytes = 0;
};

/// Splits a partition into ranges of about equal size, whatever its keys are like.
std::vector<Partition> splitInOrder(const Partition &partition, Job &job);

} // namespace riffle
