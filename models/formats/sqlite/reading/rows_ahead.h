#pragma once

#include "core/buffer.h"
#include "core/job.h"

#include <deque>
#include <functional>
#include <future>
#include <optional>

namespace riffle::sqlite {

/// Consecutive rows of a table, as appendRecord() writes them.
struct FetchedRows
{
    Bytes bytes;
    Buffer<std::int64_t> ids;
    std::optional<std::int64_t> nextId; ///< Of the first row that there was no room for.
};

/// Hands out a table's rows one by one, while other threads fetch the ranges of ids to come.
class RowsAhead
{
public:
    /// Gives the rows from the first id to the last, or as many as it has room for.
    using Fetch = std::function<FetchedRows(std::int64_t firstId, std::int64_t lastId)>;

    RowsAhead(Fetch fetch, std::int64_t firstId, std::int64_t lastId)
        : m_fetch(std::move(fetch))
        , m_startedUpTo(firstId - 1)
        , m_lastId(lastId)
    {
    }

    /// Nothing at the table's end. `bytesPerRow` is a guess, by which ranges are sized.
    std::optional<std::int64_t> nextId(std::uint64_t bytesPerRow, Job &job);
    /// Moves past the row that nextId() gave.
    void appendNext(FetchedRows &rows);

private:
    struct Range
    {
        std::int64_t lastId;
        std::future<FetchedRows> rows;
    };

    Range start(std::int64_t firstId, std::int64_t lastId, const Job &job) const;

    Fetch m_fetch;
    std::int64_t m_startedUpTo;
    std::int64_t m_lastId;
    FetchedRows m_current;
    std::size_t m_nextRow = 0;
    const char *m_nextRecord = nullptr;
    std::deque<Range> m_ranges; ///< Last, so it is awaited first.
};

} // namespace riffle::sqlite
