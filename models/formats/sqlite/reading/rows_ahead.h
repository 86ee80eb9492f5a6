#pragma once

#include "formats/sqlite/reading/table_reader.h"

#include <deque>
#include <functional>
#include <future>
#include <map>
#include <optional>

namespace riffle::sqlite {

/// Hands out a table's rows in order, while other workers fetch the ranges of ids to come.
/// Any thread may call help(), and one at a time the rest.
class RowsAhead
{
public:
    /// Gives the rows of a range, or as many as it has room for.
    using Fetch = std::function<FetchedRows(IdRange)>;

    explicit RowsAhead(Fetch fetch)
        : m_fetch(std::move(fetch))
    {
    }

    /// With the rows that follow those of `before`.
    void begin(const FetchedRows &before, std::int64_t lastId);
    bool isAtEnd() const { return m_ranges.empty() && !m_unplanned; }
    /// The rows of the next range, which may have none. After a failure, the next call tries the
    /// same range again.
    FetchedRows next();
    /// Fetches the first range that nobody has begun. False when there is none.
    bool help();

private:
    struct Range
    {
        IdRange ids;
        std::future<FetchedRows> rows;
    };

    Range plan(IdRange ids);

    Fetch m_fetch;
    std::optional<IdRange> m_unplanned;
    std::int64_t m_idsPerRange = 1;
    std::deque<Range> m_ranges;
    std::mutex m_waitingMutex;
    std::map<std::int64_t, std::packaged_task<FetchedRows()>> m_waiting; ///< By first id.
};

} // namespace riffle::sqlite
