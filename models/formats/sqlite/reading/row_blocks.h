#pragma once

#include "core/buffer.h"
#include "core/resources.h"
#include "formats/sqlite/database.h"

#include <vector>

namespace riffle::sqlite {

/// Consecutive rows, as a RecordWriter writes them.
struct RowBlock
{
    Bytes bytes{};
    std::uint64_t firstRow = 0;
};

/// The rows of a table or a query, in blocks that depend on the data alone. Blocks become known
/// in order, and a known one is quick to read again. Any thread may call anything.
class RowBlocks
{
public:
    virtual ~RowBlocks() = default;

    /// Nothing past the last block.
    virtual std::optional<RowBlock> read(std::size_t number, Job &job) = 0;
    /// Does some work towards the blocks that are not known yet. False when there is none to do.
    virtual bool help() { return false; }

    const QList<DeclaredColumn> &columns() const { return m_columns; }

    struct Extent
    {
        std::size_t blocks = 0;
        std::uint64_t rows = 0;
        std::uint64_t bytes = 0;
        bool whole = false;
    };
    /// What is known so far.
    Extent extent() const;
    /// The block that holds the row, or else the first unknown one.
    std::size_t blockWith(std::uint64_t row) const;
    /// A guess at how many rows there are; 0 when there is none.
    virtual std::uint64_t expectedRows() const { return 0; }

protected:
    struct Location
    {
        std::uint64_t firstRow;
        std::size_t size;
        std::int64_t key; ///< Whatever finds the block again.
    };

    static constexpr std::size_t fullBytes = 512 * KiB;

    void takeColumns(const Statement &statement);
    /// The first blocks are short, so that a slow query shows something early.
    static std::size_t fullRows(std::size_t number)
    {
        return 256U << std::min<std::size_t>(number, 8);
    }
    void add(std::size_t rows, std::size_t size, std::int64_t key, bool last);
    std::optional<Location> locate(std::size_t number) const;

private:
    QList<DeclaredColumn> m_columns;
    mutable std::mutex m_indexMutex;
    std::vector<Location> m_locations;
    Extent m_extent;
};

/// Finds its blocks by row id, so it needs no disk space and holds no lock between reads.
/// Null for a view, or a table whose row ids cannot be asked for.
std::unique_ptr<RowBlocks> tableBlocks(std::shared_ptr<const Database> database,
                                       const DeclaredTable &table);

/// Runs the query once, as far as its rows are asked for, and keeps them on disk. Every scan then
/// sees the same rows, even of a query that would give others the next time.
std::unique_ptr<RowBlocks> queryBlocks(std::shared_ptr<const Database> database, const QString &sql,
                                       bool byUser);

} // namespace riffle::sqlite
