#include "formats/excel/sheet_text.h"

#include "core/resources.h"
#include "core/wording.h"
#include "formats/text/escaping.h"
#include "formats/values/words.h"
#include "storage/inputs/streams.h"

namespace riffle::excel {

namespace {

constexpr std::uint32_t mostRows = 1 << 20;
constexpr std::uint32_t mostColumns = 1 << 14;
constexpr std::size_t spillChunk = 256 * KiB;

/// "AB12"
QString nameOf(const Cell &cell)
{
    QString name = QString::number(cell.row + 1);
    for (std::uint32_t rest = cell.column + 1; rest > 0; rest = (rest - 1) / 26)
        name.prepend(QChar(u'A' + (rest - 1) % 26));
    return name;
}

class SpilledInput final : public InputWithOrigin
{
public:
    using InputWithOrigin::InputWithOrigin;

    std::optional<std::uint64_t> size() const override { return file->size(); }
    bool isRandomAccess() const override { return true; }
    std::unique_ptr<Stream> open(Job &, std::uint64_t offset) override
    {
        return streamOf([file = file, offset](std::span<char> out) mutable {
            out = out.first(std::min(out.size(), file->size() - std::min(offset, file->size())));
            file->readAt(std::exchange(offset, offset + out.size()), out);
            return out.size();
        });
    }

    const std::shared_ptr<SpillFile> file = std::make_shared<SpillFile>();
};

/// Holds a sheet's cells until it is known which columns are in use.
class CellLog
{
public:
    bool isEmpty() const { return m_cells == 0; }

    /// False when the cell does not come after the one before, or lies outside any sheet.
    bool add(const Cell &cell, std::string_view text)
    {
        if (cell.row >= mostRows || cell.column >= mostColumns
            || (m_cells > 0
                && std::pair(cell.row, cell.column) <= std::pair(m_run.row, m_run.lastColumn)))
            return false;
        const bool sameRow = m_cells++ > 0 && cell.row == m_run.row;
        m_rowsInUse += !sameRow;
        m_inUse[cell.column] = 1;
        if (sameRow && cell.column == m_run.lastColumn + 1 && m_chunk.size() < spillChunk)
            m_chunk.append(',');
        else
            beginRun(cell);
        m_run.lastColumn = cell.column;
        if (cell.kind == Cell::Kind::Text || cell.kind == Cell::Kind::SharedText)
            appendQuoted(text);
        else
            m_chunk.append(text);
        return true;
    }

    /// Whether nearly all of a huge table would be empty, which only a few stray cells cause.
    bool isScattered() const
    {
        const std::uint64_t area = m_rowsInUse * std::uint64_t(std::ranges::count(m_inUse, 1));
        return area > 200'000'000 && area / 1000 > m_cells;
    }

    void writeAsText(SpillFile &out)
    {
        endRun();
        flush();
        std::vector<std::size_t> placeOf(mostColumns);
        std::size_t width = 0;
        for (std::size_t column = 0; column < mostColumns; ++column) {
            placeOf[column] = width;
            width += m_inUse[column];
        }

        Bytes lines;
        const auto repeat = [&](char c, std::size_t count) {
            std::fill_n(lines.extend(count), count, c);
        };
        std::optional<Run> before;
        const auto endRow = [&] {
            repeat(',', before ? width - 1 - placeOf[before->lastColumn] : 0);
        };
        forEach([&](const Run &run, std::string_view text) {
            if (!before || run.row != before->row) {
                endRow();
                repeat('\n', run.row - (before ? before->row : 0));
                before.reset();
            }
            repeat(',', placeOf[run.firstColumn] - (before ? placeOf[before->lastColumn] : 0));
            lines.append(text);
            before = run;
            if (lines.size() >= spillChunk) {
                out.append(asText(lines));
                lines.clear();
            }
        });
        endRow();
        lines.append('\n');
        out.append(asText(lines));
    }

private:
    /// Cells that stand side by side. Their fields follow, with commas between them.
    struct Run
    {
        std::uint32_t row = 0;
        std::uint32_t firstColumn = 0;
        std::uint32_t lastColumn = 0;
        std::uint32_t size = 0;
    };

    void beginRun(const Cell &cell)
    {
        endRun();
        if (m_chunk.size() >= spillChunk)
            flush();
        m_run = {cell.row, cell.column};
        m_runStart = m_chunk.size();
        m_chunk.extend(sizeof m_run);
    }

    void endRun()
    {
        if (m_chunk.empty())
            return;
        m_run.size = std::uint32_t(m_chunk.size() - m_runStart - sizeof m_run);
        std::memcpy(&m_chunk[m_runStart], &m_run, sizeof m_run);
    }

    void appendQuoted(std::string_view text)
    {
        char *at = m_chunk.extend(2 * text.size() + 2);
        *at++ = '"';
        at = takeToEscape(text, {'"', '"'}, at);
        *at++ = '"';
        m_chunk.resize(std::size_t(at - m_chunk.data()));
    }

    void flush()
    {
        m_file.append(asText(m_chunk));
        m_chunkEnds.push_back(m_file.size());
        m_chunk.clear();
    }

    template<typename Take>
    void forEach(Take take)
    {
        std::uint64_t start = 0;
        for (const std::uint64_t end : m_chunkEnds) {
            m_chunk.resize(end - start);
            m_file.readAt(std::exchange(start, end), m_chunk);
            for (const char *at = m_chunk.begin(); at < m_chunk.end();) {
                Run run;
                std::memcpy(&run, at, sizeof run);
                take(run, {at + sizeof run, run.size});
                at += sizeof run + run.size;
            }
        }
    }

    SpillFile m_file;
    std::vector<std::uint64_t> m_chunkEnds;
    Bytes m_chunk;
    Run m_run;
    std::size_t m_runStart = 0;
    std::uint64_t m_cells = 0;
    std::uint64_t m_rowsInUse = 0;
    std::vector<std::uint8_t> m_inUse = std::vector<std::uint8_t>(mostColumns);
};

/// Cells of one kind that have no value to give.
struct Gaps
{
    std::uint64_t count = 0;
    QString first;

    void add(const Cell &cell)
    {
        if (count++ == 0)
            first = nameOf(cell);
    }
    void tell(const QString &text, QList<Note> &notes) const
    {
        if (count > 0)
            notes.append({text.arg(counted(count, tr("cell"), tr("cells")), first)});
    }
};

} // namespace

SheetText textOfSheet(Workbook &workbook, std::size_t sheet, Origin origin)
{
    const Place place{.file = origin.displayName};
    CellLog log;
    Gaps errors;
    Gaps uncalculated;
    workbook.loadTextsAndStyles();
    workbook.readCells(sheet, [&](const Cell &cell) {
        const bool isError = cell.kind == Cell::Kind::Error;
        const bool isGap = isError || cell.kind == Cell::Kind::Uncalculated;
        if (isGap)
            (isError ? errors : uncalculated).add(cell);
        const std::string_view text = workbook.textOf(cell);
        if ((isGap || !trimmed(text).empty()) && !log.add(cell, text)) {
            throw Error(place, tr("Cell %1 is stored out of order.").arg(nameOf(cell)),
                        tr("Open the workbook in a spreadsheet program and save it anew."));
        }
        return true;
    });
    if (log.isEmpty())
        throw Error(place, tr("The sheet is empty."));
    if (log.isScattered()) {
        throw Error(place, tr("The sheet's cells are too scattered to be a table."),
                    tr("Copy the table to a sheet of its own."));
    }

    const auto input = std::make_shared<SpilledInput>(std::move(origin));
    log.writeAsText(*input->file);
    SheetText text{input, {}};
    errors.tell(tr("Errors such as #N/A count as missing: %1, from %2 on."), text.notes);
    uncalculated.tell(tr("Formulas that were saved without their results count as missing: %1, "
                         "from %2 on. Saving the workbook in a spreadsheet program fills them in."),
                      text.notes);
    return text;
}

} // namespace riffle::excel
