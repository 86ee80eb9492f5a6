#pragma once

#include "formats/csv/row_grid.h"
#include "formats/csv/sniff/layout.h"
#include "formats/text/bad_row_log.h"

namespace riffle::csv {

/// The rows of a file under one layout, with no thought of their types. Any thread may call
/// anything.
class CsvRows
{
public:
    /// Thrown by a scan when later lines are explained better by another layout.
    struct Relaid
    {
        std::shared_ptr<CsvRows> rows;
    };
    using GridVisitor =
        std::function<Commit(const RowGrid &grid, const TextPosition &start, std::size_t worker)>;

    /// Sniffs the layout. `blockBytes` is chosen to suit the rows when it is 0.
    static std::shared_ptr<CsvRows> open(std::shared_ptr<Input> input, const ReadOptions &options,
                                         Job &job, std::size_t blockBytes);
    CsvRows(std::shared_ptr<Input> input, ReadOptions options, std::shared_ptr<const Head> head,
            Layout layout, std::size_t blockBytes, int revisions);

    const Layout &layout() const { return m_layout; }
    const TextBlocks &blocks() const { return m_blocks; }
    /// Fills the grid with the rows that the layout was sniffed from.
    void readSample(RowGrid &grid) const;
    /// Grids are never empty. Of `start`, only line and row are set.
    void scan(Job &job, const Scan &scan, const GridVisitor &visit);

    /// What was skipped: above the table and, after a whole scan, anywhere.
    QList<Note> notes() const;
    /// Of the last whole scan, or null.
    std::shared_ptr<const BadRowLog> badRows() const;

private:
    std::vector<BadRow> misfitsOf(const RowGrid &grid, std::uint64_t firstLine) const;
    void reconsider(std::string_view lines) const;
    [[noreturn]] void refuse(const BadRow &row, bool blamesQuote) const;

    const std::shared_ptr<Input> m_input;
    const ReadOptions m_options;
    const std::shared_ptr<const Head> m_head;
    const Layout m_layout;
    const std::size_t m_blockBytes;
    const int m_revisions;
    TextBlocks m_blocks;
    mutable std::mutex m_mutex;
    Skipped m_skipped;
    std::shared_ptr<const BadRowLog> m_badRows;
};

} // namespace riffle::csv
