#pragma once

#include "formats/excel/workbook.h"
#include "storage/inputs/origin.h"

namespace riffle::excel {

/// Holds a sheet's cells on disk, and gives them back as CSV once it is known which columns are in
/// use.
class CellLog
{
public:
    bool isEmpty() const { return m_cells == 0; }
    /// False when the cell does not come after the one before, or lies outside any sheet.
    bool add(const Cell &cell, std::string_view text);
    /// Whether nearly all of a huge table would be empty, which only a few stray cells cause.
    bool isScattered() const;
    /// See SheetText. Those with a cell of several lines are not among them, since the text's lines
    /// are counted.
    std::map<std::size_t, std::uint32_t> sparseColumns() const;

    /// A line for each row of the sheet, and a field for each column in use.
    static std::shared_ptr<Input> asText(std::unique_ptr<CellLog> log, Origin origin);

private:
    class Text;

    static constexpr std::uint32_t mostRows = 1 << 20;
    static constexpr std::uint32_t mostColumns = 1 << 14;
    static constexpr std::uint8_t many = 60;

    /// Cells that stand side by side. Their fields follow, with commas between them.
    struct Run
    {
        std::uint32_t row = 0;
        std::uint32_t firstColumn = 0;
        std::uint32_t lastColumn = 0;
        std::uint32_t size = 0;
    };

    /// How far the log has come. From it follows how long the text is up to there.
    struct Mark
    {
        std::uint64_t logBytes = 0;
        std::uint64_t fieldBytes = 0; ///< Without any commas between them.
        std::uint64_t rowsInUse = 0;
        Run run{};
    };

    std::size_t columnsInUse() const
    {
        return mostColumns - std::size_t(std::ranges::count(m_cellsIn, 0));
    }
    void beginRun(const Cell &cell);
    void endRun();
    void flush();

    SpillFile m_file;
    Bytes m_chunk;
    Mark m_end;
    std::vector<Mark> m_marks{Mark()}; ///< Before and after each chunk.
    std::size_t m_runStart = 0;
    std::uint64_t m_cells = 0;
    /// For each column, how many cells it has, up to `many`.
    std::vector<std::uint8_t> m_cellsIn = std::vector<std::uint8_t>(mostColumns);
};

} // namespace riffle::excel
