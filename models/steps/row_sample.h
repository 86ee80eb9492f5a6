#pragma once

#include "core/source.h"

#include <string>
#include <vector>

namespace riffle {

/// Evenly spaced rows of a table, for a chart of any column against row position: between 1,000
/// and 2,000 of them, or fewer where the table is short or its rows are very long.
class RowSample
{
public:
    RowSample() = default;
    explicit RowSample(std::shared_ptr<Source> source);

    /// Ascending row numbers, from 0.
    const std::vector<std::uint64_t> &positions() const { return m_positions; }
    /// One cell for each position. This settles the source's types, which may mean reading it.
    std::unique_ptr<StoredBatch> values(Job &job) const;

private:
    std::shared_ptr<Source> m_source;
    std::vector<std::uint64_t> m_positions;
};

} // namespace riffle
