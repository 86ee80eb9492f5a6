#include "formats/excel/cell_log.h"

#include "core/resources.h"
#include "formats/text/escaping.h"
#include "storage/inputs/streams.h"

namespace riffle::excel {

namespace {

constexpr std::size_t chunkBytes = 64 * KiB;

void appendQuoted(std::string_view text, Bytes &out)
{
    char *at = out.extend(2 * text.size() + 2);
    *at++ = '"';
    at = takeToEscape(text, {'"', '"'}, at);
    *at++ = '"';
    out.resize(std::size_t(at - out.data()));
}

/// Takes a text piece by piece, and keeps a stretch of it.
class Excerpt
{
public:
    Excerpt(std::uint64_t start, std::span<char> out)
        : m_toSkip(start)
        , m_room(out)
    {
    }

    std::size_t room() const { return m_room.size(); }
    void add(std::string_view text)
    {
        text.remove_prefix(skip(text.size()));
        m_room = m_room.subspan(text.copy(m_room.data(), room()));
    }
    void repeat(char c, std::size_t count)
    {
        count = std::min(count - skip(count), room());
        std::fill_n(m_room.data(), count, c);
        m_room = m_room.subspan(count);
    }

private:
    std::size_t skip(std::size_t count)
    {
        count = std::min<std::uint64_t>(count, m_toSkip);
        m_toSkip -= count;
        return count;
    }

    std::uint64_t m_toSkip;
    std::span<char> m_room;
};

} // namespace

class CellLog::Text final : public InputWithOrigin, public std::enable_shared_from_this<Text>
{
public:
    Text(std::unique_ptr<CellLog> log, Origin origin)
        : InputWithOrigin(std::move(origin))
        , m_log(std::move(log))
        , m_commasInRow(m_log->columnsInUse() - 1)
    {
        std::size_t place = 0;
        for (const std::uint8_t cells : m_log->m_cellsIn)
            m_placeOf.push_back(std::exchange(place, place + (cells > 0)));
    }

    std::optional<std::uint64_t> size() const override
    {
        return offsetOf(m_log->m_end) + commasAfter(m_log->m_end) + 1;
    }
    bool isRandomAccess() const override { return true; }
    std::unique_ptr<Stream> open(Job &, std::uint64_t offset) override
    {
        return streamOf([self = shared_from_this(), offset](std::span<char> out) mutable {
            const std::size_t count = self->read(offset, out);
            offset += count;
            return count;
        });
    }

private:
    std::size_t commasAfter(const Mark &mark) const
    {
        return m_commasInRow - m_placeOf[mark.run.lastColumn];
    }
    std::uint64_t offsetOf(const Mark &mark) const
    {
        return mark.rowsInUse == 0 ? 0
                                   : mark.fieldBytes + mark.run.row + mark.rowsInUse * m_commasInRow
                                         - commasAfter(mark);
    }

    std::size_t read(std::uint64_t offset, std::span<char> out) const
    {
        const std::vector<Mark> &marks = m_log->m_marks;
        auto mark = std::ranges::upper_bound(marks, offset, {},
                                             [this](const Mark &each) { return offsetOf(each); })
                    - 1;
        Excerpt excerpt(offset - offsetOf(*mark), out);
        Bytes chunk;
        for (; excerpt.room() > 0 && mark + 1 != marks.end(); ++mark) {
            chunk.resize(mark[1].logBytes - mark->logBytes);
            m_log->m_file.readAt(mark->logBytes, chunk);
            spell(chunk, *mark, excerpt);
        }
        excerpt.repeat(',', commasAfter(*mark));
        excerpt.repeat('\n', 1);
        return out.size() - excerpt.room();
    }

    void spell(const Bytes &chunk, const Mark &start, Excerpt &out) const
    {
        std::optional<Run> before = start.rowsInUse > 0 ? std::optional(start.run) : std::nullopt;
        for (const char *at = chunk.begin(); at < chunk.end();) {
            Run run;
            std::memcpy(&run, at, sizeof run);
            std::size_t place = before ? m_placeOf[before->lastColumn] : 0;
            if (before && run.row != before->row)
                out.repeat(',', m_commasInRow - std::exchange(place, 0));
            out.repeat('\n', run.row - (before ? before->row : 0));
            out.repeat(',', m_placeOf[run.firstColumn] - place);
            out.add({at + sizeof run, run.size});
            at += sizeof run + run.size;
            before = run;
        }
    }

    std::unique_ptr<const CellLog> m_log;
    std::size_t m_commasInRow;
    std::vector<std::size_t> m_placeOf; ///< Of each column, among those in use.
};

bool CellLog::add(const Cell &cell, std::string_view text)
{
    Run &run = m_end.run;
    if (cell.row >= mostRows || cell.column >= mostColumns
        || (m_cells > 0 && std::pair(cell.row, cell.column) <= std::pair(run.row, run.lastColumn)))
        return false;
    const bool sameRow = m_cells++ > 0 && cell.row == run.row;
    if (sameRow && cell.column == run.lastColumn + 1 && m_chunk.size() < chunkBytes)
        m_chunk.append(',');
    else
        beginRun(cell);
    m_end.rowsInUse += !sameRow;
    if (std::uint8_t &cells = m_cellsIn[cell.column]; cells < many)
        cells = text.find('\n') == std::string_view::npos ? cells + 1 : many;
    run.lastColumn = cell.column;
    if (cell.kind == Cell::Kind::Text || cell.kind == Cell::Kind::SharedText)
        appendQuoted(text, m_chunk);
    else
        m_chunk.append(text);
    return true;
}

bool CellLog::isScattered() const
{
    const std::uint64_t area = m_end.rowsInUse * columnsInUse();
    return area > 200'000'000 && area / 1000 > m_cells;
}

std::map<std::size_t, std::uint32_t> CellLog::sparseColumns() const
{
    std::map<std::size_t, std::uint32_t> sparse;
    std::size_t place = 0;
    for (std::uint32_t column = 0; column<mostColumns; place += m_cellsIn[column++]> 0) {
        if (m_cellsIn[column] > 0 && m_cellsIn[column] < many)
            sparse[place] = column;
    }
    return sparse;
}

std::shared_ptr<Input> CellLog::asText(std::unique_ptr<CellLog> log, Origin origin)
{
    log->endRun();
    log->flush();
    return std::make_shared<Text>(std::move(log), std::move(origin));
}

void CellLog::beginRun(const Cell &cell)
{
    endRun();
    if (m_chunk.size() >= chunkBytes)
        flush();
    m_end.run = {cell.row, cell.column};
    m_runStart = m_chunk.size();
    m_chunk.extend(sizeof(Run));
}

void CellLog::endRun()
{
    if (m_chunk.empty())
        return;
    Run &run = m_end.run;
    run.size = std::uint32_t(m_chunk.size() - m_runStart - sizeof run);
    m_end.fieldBytes += run.size - (run.lastColumn - run.firstColumn);
    std::memcpy(&m_chunk[m_runStart], &run, sizeof run);
}

void CellLog::flush()
{
    m_file.append({m_chunk.data(), m_chunk.size()});
    m_end.logBytes = m_file.size();
    m_marks.push_back(m_end);
    m_chunk.clear();
}

} // namespace riffle::excel
