#include "formats/sqlite/reading/rows_ahead.h"

#include "core/resources.h"

namespace riffle::sqlite {

void RowsAhead::begin(std::int64_t firstId, std::int64_t lastId)
{
    m_plannedUpTo = firstId - 1;
    m_lastId = lastId;
    m_nextRow = m_current.ids.size();
    m_ranges.clear();
    const std::scoped_lock lock(m_waitingMutex);
    m_waiting.clear();
}

std::optional<std::int64_t> RowsAhead::nextId(std::uint64_t bytesPerRow, Job &job)
{
    // Less than a block, so that most ranges are fetched in one go.
    constexpr std::uint64_t bytesPerRange = 384 * KiB;
    constexpr std::size_t mostRanges = 6;
    for (; m_nextRow == m_current.ids.size(); job.checkpoint()) {
        while (m_ranges.size() < mostRanges && m_plannedUpTo < m_lastId) {
            const std::int64_t firstId = m_plannedUpTo + 1;
            m_plannedUpTo =
                firstId + std::min(std::int64_t(bytesPerRange / bytesPerRow), m_lastId - firstId);
            m_ranges.push_back(plan(firstId, m_plannedUpTo));
        }
        if (m_ranges.empty())
            return std::nullopt;
        std::future<FetchedRows> &first = m_ranges.front().rows;
        while (first.wait_for(std::chrono::seconds(0)) != std::future_status::ready && help()) {
        }
        m_current = first.get();
        m_nextRow = 0;
        if (m_current.nextId)
            m_ranges.front() = plan(*m_current.nextId, m_ranges.front().lastId);
        else
            m_ranges.pop_front();
    }
    return m_current.ids[m_nextRow];
}

std::size_t RowsAhead::appendNext(Bytes &out, std::size_t room, std::size_t mostRows)
{
    const std::size_t start = m_nextRow == 0 ? 0 : m_current.ends[m_nextRow - 1];
    const std::size_t *first = &m_current.ends[m_nextRow];
    const std::size_t *last = std::lower_bound(
        first, first + std::min(mostRows, m_current.ends.size() - m_nextRow) - 1, start + room);
    out.append({&m_current.bytes[start], *last - start});
    const auto rows = std::size_t(last + 1 - first);
    m_nextRow += rows;
    return rows;
}

bool RowsAhead::help()
{
    std::unique_lock lock(m_waitingMutex);
    if (m_waiting.empty())
        return false;
    const auto taken = m_waiting.extract(m_waiting.begin());
    lock.unlock();
    taken.mapped()();
    return true;
}

RowsAhead::Range RowsAhead::plan(std::int64_t firstId, std::int64_t lastId)
{
    std::packaged_task<FetchedRows()> task([=, this] { return m_fetch(firstId, lastId); });
    Range range{lastId, task.get_future()};
    const std::scoped_lock lock(m_waitingMutex);
    m_waiting.emplace(firstId, std::move(task));
    return range;
}

} // namespace riffle::sqlite
