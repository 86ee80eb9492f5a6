#include "formats/sqlite/reading/rows_ahead.h"

#include "core/resources.h"
#include "formats/sqlite/reading/cells.h"

namespace riffle::sqlite {

std::optional<std::int64_t> RowsAhead::nextId(std::uint64_t bytesPerRow, Job &job)
{
    // Less than a block, so that most ranges are fetched in one go.
    constexpr std::uint64_t bytesPerRange = 384 * KiB;
    constexpr std::size_t mostRanges = 6;
    for (; m_nextRow == m_current.ids.size(); job.checkpoint()) {
        while (m_ranges.size() < std::min(job.threads() + 1, mostRanges)
               && m_startedUpTo < m_lastId) {
            const std::int64_t firstId = m_startedUpTo + 1;
            m_startedUpTo =
                firstId + std::min(std::int64_t(bytesPerRange / bytesPerRow), m_lastId - firstId);
            m_ranges.push_back(start(firstId, m_startedUpTo, job));
        }
        if (m_ranges.empty())
            return std::nullopt;
        m_current = m_ranges.front().rows.get();
        m_nextRow = 0;
        m_nextRecord = m_current.bytes.data();
        if (m_current.nextId)
            m_ranges.front() = start(*m_current.nextId, m_ranges.front().lastId, job);
        else
            m_ranges.pop_front();
    }
    return m_current.ids[m_nextRow];
}

void RowsAhead::appendNext(FetchedRows &rows)
{
    const char *record = m_nextRecord;
    const auto size = takePlain<std::uint64_t>(m_nextRecord);
    m_nextRecord += size;
    rows.bytes.append({record, m_nextRecord});
    rows.ids.append(m_current.ids[m_nextRow++]);
}

RowsAhead::Range RowsAhead::start(std::int64_t firstId, std::int64_t lastId, const Job &job) const
{
    const auto policy = job.threads() > 1 ? std::launch::async : std::launch::deferred;
    return {lastId, std::async(policy, m_fetch, firstId, lastId)};
}

} // namespace riffle::sqlite
