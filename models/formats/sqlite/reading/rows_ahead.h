#pragma once

#include "core/buffer.h"
#include "core/job.h"

#include <deque>
#include <functional>
#include <future>
#include <map>
#include <optional>

namespace riffle::sqlite {

/// Consecutive rows of a table, as appendRecord() writes them.
struct FetchedRows
{
    Bytes bytes;
    Buffer<std::int64_t> ids;
    Buffer<std::size_t> ends;           ///< Of each row's bytes.
    std::optional<std::int64_t> nextId; ///< Of the first row that there was no room for.
};

/// Hands out a table's rows in order, while other workers fetch the ranges of ids to come.
/// Any thread may call help(), and one at a time the rest.
class RowsAhead
{
public:
    /// Gives the rows from the first id to the last, or as many as it has room for.
    using Fetch = std::function<FetchedRows(std::int64_t firstId, std::int64_t lastId)>;

    explicit RowsAhead(Fetch fetch)
        : m_fetch(std::move(fetch))
    {
    }

    /// Drops what was fetched before.
    void begin(std::int64_t firstId, std::int64_t lastId);
    /// Nothing at the table's end. `bytesPerRow` is a guess, by which ranges are sized.
    std::optional<std::int64_t> nextId(std::uint64_t bytesPerRow, Job &job);
    /// Appends rows from the one that nextId() gave, up to `mostRows` or until they have filled
    /// `room`, and returns how many.
    std::size_t appendNext(Bytes &out, std::size_t room, std::size_t mostRows);
    /// Fetches the first range that nobody has begun. False when there is none.
    bool help();

private:
    struct Range
    {
        std::int64_t lastId;
        std::future<FetchedRows> rows;
    };

    Range plan(std::int64_t firstId, std::int64_t lastId);

    Fetch m_fetch;
    std::int64_t m_plannedUpTo = 0;
    std::int64_t m_lastId = 0;
    FetchedRows m_current;
    std::size_t m_nextRow = 0;
    std::deque<Range> m_ranges;
    std::mutex m_waitingMutex;
    std::map<std::int64_t, std::packaged_task<FetchedRows()>> m_waiting; ///< By first id.
};

} // namespace riffle::sqlite
