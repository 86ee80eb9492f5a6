#include "formats/sqlite/reading/row_blocks.h"

#include <sqlite3.h>

namespace riffle::sqlite {

RowBlocks::Extent RowBlocks::extent() const
{
    const std::scoped_lock lock(m_indexMutex);
    return m_extent;
}

std::size_t RowBlocks::blockWith(std::uint64_t row) const
{
    const std::scoped_lock lock(m_indexMutex);
    if (row >= m_extent.rows)
        return m_locations.size();
    const auto next = std::ranges::upper_bound(m_locations, row, {}, &Location::firstRow);
    return std::size_t(next - m_locations.begin()) - 1;
}

void RowBlocks::takeColumns(const Statement &statement)
{
    for (int i = 0; i < sqlite3_column_count(statement.get()); ++i) {
        m_columns << DeclaredColumn{QString::fromUtf8(sqlite3_column_name(statement.get(), i)),
                                    QString::fromUtf8(sqlite3_column_decltype(statement.get(), i))};
    }
}

void RowBlocks::add(std::size_t rows, std::size_t size, std::int64_t key, bool last)
{
    const std::scoped_lock lock(m_indexMutex);
    if (rows > 0)
        m_locations.push_back({m_extent.rows, size, key});
    m_extent = {m_locations.size(), m_extent.rows + rows, m_extent.bytes + size, last};
}

std::optional<RowBlocks::Location> RowBlocks::locate(std::size_t number) const
{
    const std::scoped_lock lock(m_indexMutex);
    return number < m_locations.size() ? std::optional(m_locations[number]) : std::nullopt;
}

} // namespace riffle::sqlite
