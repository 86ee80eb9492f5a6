#pragma once

#include "core/source.h"

#include <string>
#include <vector>

namespace riffle {

/// Rows from all over a table, for a chart of any column against row position: between 1,000
/// and 2,000 of them, or fewer where the table is short or its rows are very long.
class RowSample
{
public:
    RowSample() = default;
    /// Of records that `source` can unpack.
    explicit RowSample(std::shared_ptr<Source> source);

    /// Ascending row numbers, from 0.
    const std::vector<std::uint64_t> &positions() const { return m_positions; }
    /// One cell for each position. This settles the source's types, which may mean reading it.
    std::unique_ptr<StoredBatch> values(Job &job) const;

    /// For a visitor: copies the rows of a batch that may belong, and returns the commit that adds
    /// them. Every batch of the table must be offered.
    Commit offer(std::uint64_t firstRow, Records records);

private:
    void add(std::uint64_t position, const std::string &record);
    void thinOut();

    std::shared_ptr<Source> m_source;
    std::vector<std::uint64_t> m_positions;
    std::vector<std::string> m_records;
    std::size_t m_bytes = 0;
    std::uint64_t m_spacing = 1; ///< Workers read it while a commit doubles it.
};

} // namespace riffle
