#include "formats/csv/csv_rows.h"

#include "core/wording.h"
#include "formats/text/utf8.h"
#include "storage/open_input.h"

namespace riffle::csv {

namespace {

constexpr std::size_t smallestHead = 64 * KiB;
constexpr std::size_t footerBytes = 4 * KiB;
constexpr int mostRevisions = 3;
/// In each scan, the layout is questioned by this many blocks at most.
constexpr int mostDoubts = 8;

bool saysEnough(const Layout &layout, std::size_t headBytes)
{
    if (layout.sampledRows >= 20 || headBytes >= longestRecord)
        return true;
    return layout.sampledRows >= 2 ? headBytes >= MiB : layout.header && headBytes >= 16 * MiB;
}

void requireText(std::string_view head, const Input &input)
{
    head = head.substr(0, KiB);
    const auto controls =
        std::size_t(std::ranges::count_if(head, [](char c) { return c >= 0 && c < '\t'; }));
    if (head.find('\0') == std::string_view::npos || controls <= 1 + head.size() / 100)
        return;
    throw Error(
        {.file = input.displayName()},
        tr("This is not text, nor any other format that Riffle reads."),
        tr("If it is text in UTF-16 with no byte order mark, name that encoding."),
        {{tr("Read as UTF-16"), ReadOptions{.encoding = QStringLiteral("UTF-16LE")}.toJson()}});
}

TextFraming framingFor(const Layout &layout, const Head &head, std::size_t blockBytes)
{
    const std::size_t rowBytes = head.text().size() / (layout.sampledRows + 1);
    if (blockBytes == 0 && (layout.columns > 100 || rowBytes > 64 * KiB))
        blockBytes = blockBytesFor(rowBytes);
    return {.lineEnd = layout.dialect.lineEnd,
            .wholeRecords = [dialect = layout.dialect](
                                std::string_view text) { return wholeRecords(text, dialect); },
            .blockBytes = blockBytes == 0 ? TextFraming().blockBytes : blockBytes,
            .tailBytes = footerBytes};
}

/// The lines of a block that speak against its layout, with those after them.
std::string doubtfulLines(const RowGrid &grid)
{
    const std::string_view text = grid.text();
    const char *start = grid.misfits().empty() ? text.data() : grid.misfits().front().text.data();
    return std::string(
        text.substr(std::size_t(start - text.data()), grid.misfits().empty() ? MiB : smallestHead));
}

} // namespace

std::shared_ptr<CsvRows> CsvRows::open(std::shared_ptr<Input> input, const ReadOptions &options,
                                       Job &job, std::size_t blockBytes)
{
    const Place file{.file = input->displayName()};
    for (std::size_t size = smallestHead;; size *= 4) {
        const QByteArray bytes = readHead(*input, job, size);
        const std::string_view text(bytes.constData(), std::size_t(bytes.size()));
        requireText(text, *input);
        const bool isAll = text.size() < size;
        auto head = std::make_shared<const Head>(text, isAll && !input->isLive());
        Layout layout = sniffLayout(*head, options);
        if (layout.columns > mostColumns) {
            throw Error(
                file,
                tr("The table has more than the limit of %1 columns.").arg(grouped(mostColumns)),
                tr("Check the delimiter, and that each row ends with a line break."));
        }
        if (!isAll && !saysEnough(layout, size))
            continue;
        if (layout.columns == 0 && text.find('"') != std::string_view::npos && !options.skip) {
            throw Error({file.file, 1}, tr("A quote opened in this record is never closed."),
                        tr("Close it, or read quotes as text."),
                        {{tr("Read quotes as text"), ReadOptions{.quote = '\0'}.toJson()}});
        }
        if (layout.columns == 0) {
            throw Error(file,
                        options.skip.value_or(0) > 0
                            ? tr("Nothing is left after the lines to skip.")
                            : tr("The file is empty."),
                        tr("Check that it is the right file, and that it was saved in full."));
        }
        if (!isAll && text.find(head->lineEnd()) == std::string_view::npos) {
            throw Error(
                {file.file, 1},
                tr("The first line is longer than the limit of %1 MiB.").arg(longestRecord / MiB),
                tr("Check that each row ends with a line break."));
        }
        if (layout.header) {
            const std::string_view above = head->text().substr(0, layout.firstRow.offset);
            std::size_t start = 0;
            for (std::uint64_t line = 0; line < layout.linesAbove; ++line)
                start = above.find(head->lineEnd(), start) + 1;
            requireUtf8(above.substr(start), {file.file, layout.linesAbove + 1}, head->lineEnd());
        }
        layout.firstRow.offset = std::min<std::uint64_t>(layout.firstRow.offset, text.size());
        return std::make_shared<CsvRows>(std::move(input), options, std::move(head),
                                         std::move(layout), blockBytes, 0);
    }
}

CsvRows::CsvRows(std::shared_ptr<Input> input, ReadOptions options,
                 std::shared_ptr<const Head> head, Layout layout, std::size_t blockBytes,
                 int revisions)
    : m_input(std::move(input))
    , m_options(std::move(options))
    , m_head(std::move(head))
    , m_layout(std::move(layout))
    , m_blockBytes(blockBytes)
    , m_revisions(revisions)
    , m_blocks(m_input, m_layout.firstRow, framingFor(m_layout, *m_head, blockBytes))
{
}

void CsvRows::readSample(RowGrid &grid) const
{
    grid.read(m_head->text().substr(m_layout.firstRow.offset), m_layout, m_head->endsFile());
}

void CsvRows::scan(Job &job, const Scan &scan, const GridVisitor &visit)
{
    std::vector<RowGrid> grids(job.threads());
    Skipped skipped;
    const auto badRows = std::make_shared<BadRowLog>(m_input->displayName());
    std::atomic<int> doubts = 0;
    std::atomic<bool> reachedEnd = false;

    m_blocks.scan(job, scan, [&](TextBlock &block, std::size_t worker) -> Commit {
        RowGrid &grid = grids[worker];
        grid.read(block.view(), m_layout, block.last);
        const std::optional<std::uint64_t> firstRow = block.number(grid.rows());
        if (!firstRow)
            return {};
        if (block.last)
            reachedEnd = true;
        const auto visitRows = [&] {
            if (grid.rows() == 0 || *firstRow + grid.rows() <= scan.from)
                return Commit();
            return visit(grid, {.line = block.firstLine, .row = *firstRow}, worker);
        };
        if (scan.preview)
            return visitRows();

        if (!grid.tokens().ascii)
            requireUtf8(block.view(), {m_input->displayName(), block.firstLine},
                        m_layout.dialect.lineEnd);
        const bool faulty = !grid.misfits().empty();
        const bool stops = faulty && m_options.badRows == BadRows::Stop;
        const bool doubtful =
            (faulty || grid.tokens().misplacedQuote) && (stops || doubts < mostDoubts);
        return [&, stops, own = grid.skipped(), misfits = misfitsOf(grid, block.firstLine),
                blamesQuote = faulty && grid.misfits().front().blamesQuote,
                lines = doubtful ? doubtfulLines(grid) : std::string(),
                commit = stops ? Commit() : visitRows()] {
            if (!lines.empty() && (doubts++ < mostDoubts || stops))
                reconsider(lines);
            if (stops)
                refuse(misfits.front(), blamesQuote);
            for (const BadRow &row : misfits)
                badRows->add(row);
            skipped.add(own);
            if (commit)
                commit();
        };
    });

    if (!scan.preview && scan.from == 0 && (scan.isWhole() || reachedEnd)) {
        const std::scoped_lock lock(m_mutex);
        m_skipped = skipped;
        m_badRows = badRows;
    }
}

std::vector<BadRow> CsvRows::misfitsOf(const RowGrid &grid, std::uint64_t firstLine) const
{
    std::vector<BadRow> rows;
    const char *counted = grid.text().data();
    std::uint64_t line = firstLine;
    for (const Misfit &misfit : grid.misfits()) {
        line += countByte({std::exchange(counted, misfit.text.data()), misfit.text.data()},
                          m_layout.dialect.lineEnd);
        const bool stops = m_options.badRows == BadRows::Stop;
        rows.push_back({{m_input->displayName(), line},
                        misfit.cause,
                        std::string(misfit.text.substr(0, stops ? KiB : misfit.text.size()))});
        if (stops)
            break;
    }
    return rows;
}

/// Sniffs the head again with those lines after it, and takes what it finds if that explains them.
void CsvRows::reconsider(std::string_view lines) const
{
    if (m_head->endsFile() || m_revisions >= mostRevisions)
        return;
    const std::string_view head = m_head->text().substr(
        0, m_layout.firstRow.offset
               + wholeRecords(m_head->text().substr(m_layout.firstRow.offset), m_layout.dialect));
    const Head joined(std::string(head).append(lines), false);
    const Layout layout = sniffLayout(joined, m_options);
    if (layout.readsLike(m_layout) || layout.columns < m_layout.columns
        || layout.firstRow.offset != m_layout.firstRow.offset)
        return;
    const std::string_view rows = joined.text().substr(layout.firstRow.offset);
    RowGrid grid;
    grid.read(rows.substr(0, wholeRecords(rows, layout.dialect)), layout, false);
    if (grid.misfits().empty() && grid.text().size() > head.size() - layout.firstRow.offset)
        throw Relaid{std::make_shared<CsvRows>(m_input, m_options, m_head, layout, m_blockBytes,
                                               m_revisions + 1)};
}

void CsvRows::refuse(const BadRow &row, bool blamesQuote) const
{
    QList<Fix> fixes{
        {tr("Set bad rows aside"), ReadOptions{.badRows = BadRows::SetAside}.toJson()}};
    if (blamesQuote)
        fixes.prepend({tr("Read quotes as text"), ReadOptions{.quote = '\0'}.toJson()});
    throw Error(row.place, tr("%1 The line reads %2.").arg(row.cause, quotedExcerpt(row.text)),
                blamesQuote ? tr("Close the quote, read quotes as text, or set bad rows aside.")
                            : tr("Check the delimiter, or set bad rows aside."),
                fixes);
}

QList<Note> CsvRows::notes() const
{
    const std::scoped_lock lock(m_mutex);
    QList<Note> notes;
    const auto noteCount = [&](std::uint64_t count, const QString &text, const char *one,
                               const char *many) {
        if (count > 0)
            notes.append({text.arg(counted(count, tr(one), tr(many)))});
    };
    noteCount(m_layout.linesAbove, tr("Skipped %1 above the table."), "line", "lines");
    if (m_layout.shortHeader)
        notes.append(
            {tr("The header is one field short, so the first column has no name of its own.")});
    if (!m_layout.units.empty())
        notes.append({tr("Skipped a row of units below the header: %1.")
                          .arg(quotedExcerpt(m_layout.units))});
    if (m_layout.ruled)
        notes.append({tr("Skipped a line of dashes below the header.")});
    noteCount(m_skipped.emptyRows, tr("Skipped %1."), "empty row", "empty rows");
    noteCount(m_skipped.comments, tr("Skipped %1 among the rows."), "comment line",
              "comment lines");
    noteCount(m_skipped.headers, tr("Skipped %1 of the header."), "repeat", "repeats");
    noteCount(m_skipped.footerLines, tr("Skipped %1 of footer below the table."), "line", "lines");
    noteCount(m_skipped.trailingDelimiters, tr("Ignored empty fields past the last column in %1."),
              "row", "rows");
    return notes;
}

std::shared_ptr<const BadRowLog> CsvRows::badRows() const
{
    const std::scoped_lock lock(m_mutex);
    return m_badRows;
}

} // namespace riffle::csv
