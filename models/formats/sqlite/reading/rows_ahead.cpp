#include "formats/sqlite/reading/rows_ahead.h"

#include "core/resources.h"

#include <cmath>

namespace riffle::sqlite {

namespace {

std::int64_t idsPerRangeAfter(const FetchedRows &fetched)
{
    // Less than a block, so that most ranges are fetched in one go.
    constexpr double bytesPerRange = 384 * KiB;
    constexpr double mostGrowth = 2;
    const double growth =
        bytesPerRange / std::max(double(fetched.bytes.size()), bytesPerRange / mostGrowth);
    return std::int64_t(std::ceil(growth * double(fetched.ids.last - fetched.ids.first + 1)));
}

} // namespace

void RowsAhead::begin(const FetchedRows &before, std::int64_t lastId)
{
    m_idsPerRange = idsPerRangeAfter(before);
    m_unplanned = {before.ids.last + 1, lastId};
}

FetchedRows RowsAhead::next()
{
    constexpr std::size_t mostRanges = 6;
    while (m_ranges.size() < mostRanges && m_unplanned) {
        const auto [first, last] = *m_unplanned;
        const std::int64_t end = first + std::min(m_idsPerRange - 1, last - first);
        m_ranges.push_back(plan({first, end}));
        m_unplanned = end < last ? std::optional(IdRange{end + 1, last}) : std::nullopt;
    }
    Range &range = m_ranges.front();
    if (!range.rows.valid())
        range = plan(range.ids);
    while (range.rows.wait_for(std::chrono::seconds(0)) != std::future_status::ready && help()) {
    }
    FetchedRows fetched = range.rows.get();
    m_idsPerRange = idsPerRangeAfter(fetched);
    if (fetched.nextId)
        range = plan({*fetched.nextId, range.ids.last});
    else
        m_ranges.pop_front();
    return fetched;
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

RowsAhead::Range RowsAhead::plan(IdRange ids)
{
    std::packaged_task<FetchedRows()> task([=, this] { return m_fetch(ids); });
    Range range{ids, task.get_future()};
    const std::scoped_lock lock(m_waitingMutex);
    m_waiting.emplace(ids.first, std::move(task));
    return range;
}

} // namespace riffle::sqlite
