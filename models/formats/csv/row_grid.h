#pragma once

#include "formats/csv/record.h"
#include "formats/csv/sniff/layout.h"

#include <QString>

namespace riffle::csv {

/// What a stretch of text held beside its rows.
struct Skipped
{
    std::uint64_t emptyRows = 0;
    std::uint64_t comments = 0;
    std::uint64_t headers = 0; ///< Repeats of the header, as in files that were joined.
    std::uint64_t footerLines = 0;
    std::uint64_t trailingDelimiters = 0; ///< Rows that had blank cells past the last column.

    void add(const Skipped &other);
};

/// A record that is no row of the table.
struct Misfit
{
    std::string_view text;
    QString cause;
    bool blamesQuote = false;
};

/// The rows in a block of text, as a grid of cells. Its buffers are kept from block to block.
class RowGrid
{
public:
    /// The text is whole records, with the margins of a TextBlock, and outlives its use.
    void read(std::string_view text, const Layout &layout, bool endsFile);
    /// For text in which every record is known to be a row, even a blank one.
    void readRows(std::string_view text, const Layout &layout);

    std::string_view text() const { return m_text; }
    std::size_t rows() const { return m_cells.rows; }
    CellRun column(std::size_t index) const
    {
        CellRun cells = m_cells;
        if (cells.rows > 0)
            cells.bounds += index;
        return cells;
    }
    /// Without its line end and trailing delimiters.
    std::string_view row(std::size_t index) const
    {
        const std::uint32_t *bounds = m_cells.bounds + index * m_cells.stride;
        const std::uint32_t begin = bounds[0] + 1;
        return withoutReturns({m_text.data() + begin, bounds[m_columns] - begin});
    }
    /// How many line ends stand before a place in the text.
    std::uint64_t linesBefore(const char *place) const;

    const Tokens &tokens() const { return m_tokens; }
    const Skipped &skipped() const { return m_skipped; }
    const std::vector<Misfit> &misfits() const { return m_misfits; }

private:
    bool isRegular() const;
    void sortRecords(bool endsFile);
    void keep(const Record &record);
    bool swallowsLines(const Record &record) const;

    std::string_view m_text;
    Dialect m_dialect;
    std::size_t m_columns = 0;
    std::string_view m_header;
    Tokens m_tokens;
    CellRun m_cells;
    std::vector<Record> m_records;
    Buffer<std::uint32_t> m_keptBounds;
    Skipped m_skipped;
    std::vector<Misfit> m_misfits;
};

} // namespace riffle::csv
