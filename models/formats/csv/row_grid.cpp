#include "formats/csv/row_grid.h"

#include "core/wording.h"
#include "formats/text/text_blocks.h"

namespace riffle::csv {

void Skipped::add(const Skipped &other)
{
    emptyRows += other.emptyRows;
    comments += other.comments;
    headers += other.headers;
    footerLines += other.footerLines;
    trailingDelimiters += other.trailingDelimiters;
}

void RowGrid::read(std::string_view text, const Layout &layout, bool endsFile)
{
    readRows(text, layout);
    if (endsFile || !isRegular())
        sortRecords(endsFile);
}

void RowGrid::readRows(std::string_view text, const Layout &layout)
{
    m_text = text;
    m_dialect = layout.dialect;
    m_columns = layout.columns;
    m_header = layout.isHeaderUnmistakable() ? std::string_view(layout.headerLine) : "";
    m_skipped = {};
    m_misfits.clear();
    tokenize(text, m_dialect, m_tokens);
    m_cells = {text.data(), m_tokens.bounds.data(), m_columns, m_tokens.records, m_dialect.style};
}

std::uint64_t RowGrid::linesBefore(const char *place) const
{
    return countByte({m_text.data(), place}, m_dialect.lineEnd);
}

/// Whether each record is a row as it stands, so that the tokens are the grid.
bool RowGrid::isRegular() const
{
    if (m_tokens.openQuote || m_tokens.misplacedQuote
        || m_tokens.bounds.size() != rows() * m_columns + 1)
        return false;
    const char delimiter = m_dialect.delimiter;
    const char quote = m_dialect.quotesFreely ? m_dialect.style.quote : delimiter;
    const auto isFiller = [=](char c) {
        return std::uint8_t(c) <= ' ' || c == delimiter || c == quote;
    };
    const std::uint32_t *bounds = m_tokens.bounds.data();
    const char headerStart = m_header.empty() ? ' ' : m_header.front();
    const auto startsPlainly = [=, text = m_text.data()](std::uint32_t bound) {
        const char first = text[std::uint32_t(bound + 1)];
        return !isFiller(first) && first != headerStart;
    };
    if (m_columns == 1 && delimiter != blanks
        && std::all_of(bounds, bounds + rows(), startsPlainly))
        return true;
    for (std::size_t index = 0; index < rows(); ++index, bounds += m_columns) {
        const char *begin = m_text.data() + std::uint32_t(bounds[0] + 1);
        const char *end = m_text.data() + bounds[m_columns];
        if (*end != m_dialect.lineEnd)
            return false;
        if (!m_header.empty() && *begin == m_header.front() && row(index) == m_header)
            return false;
        // Blanks at a line's end make a cell that is none.
        if (delimiter == blanks
            && std::all_of(m_text.data() + std::uint32_t(bounds[m_columns - 1] + 1), end, isFiller))
            return false;
        // Looking at a few bytes at once spares a branch that missing first cells would make
        // random.
        const std::ptrdiff_t third = (end - begin) / 3;
        const int fillers = isFiller(*begin) + isFiller(begin[third]) + isFiller(begin[third + 1])
                            + isFiller(end[-third - 1]);
        if ((fillers == 4 || third == 0) && std::all_of(begin, end, isFiller))
            return false;
    }
    return true;
}

void RowGrid::sortRecords(bool endsFile)
{
    m_records.clear();
    m_keptBounds.clear();
    listRecords(m_text, m_tokens, m_dialect, m_records);
    const std::size_t footer = endsFile && !m_tokens.openQuote
                                   ? footerStart(m_records, m_columns, m_dialect.style)
                                   : m_records.size();
    for (std::size_t index = 0; index < m_records.size(); ++index) {
        const Record &record = m_records[index];
        if (record.isEmpty()) {
            ++m_skipped.emptyRows;
        } else if (record.text() == m_header) {
            ++m_skipped.headers;
        } else if (index >= footer) {
            ++m_skipped.footerLines;
        } else if (swallowsLines(record)) {
            m_misfits.push_back(
                {record.text(),
                 tr("A quote opened in this record is closed in the middle of a later line."),
                 true});
        } else if (record.fits(m_columns)) {
            keep(record);
        } else if (record.hasCommentMark()) {
            ++m_skipped.comments;
        } else {
            m_misfits.push_back(
                {record.text(),
                 tr("Expected %1 but found %2.")
                     .arg(counted(m_columns, tr("field"), tr("fields")), grouped(record.cells)),
                 record.text().find(m_dialect.lineEnd) != std::string_view::npos});
        }
    }
    if (m_tokens.openQuote) {
        const std::uint32_t *last = m_tokens.bounds.end() - 1;
        while (last > m_tokens.bounds.data() && m_text[*last] != m_dialect.lineEnd)
            --last;
        const std::uint32_t begin = *last + 1;
        m_misfits.push_back({m_text.substr(begin, m_text.size() - begin - 1),
                             tr("A quote opened in this record is never closed."), true});
    }
    m_cells.bounds = m_keptBounds.data();
    m_cells.stride = m_columns + 1;
    m_cells.rows = m_keptBounds.size() / m_cells.stride;
}

void RowGrid::keep(const Record &record)
{
    m_keptBounds.append({record.bounds, m_columns + 1});
    m_skipped.trailingDelimiters += record.cells > m_columns;
}

/// Two stray quotes on different lines would otherwise pass for one long cell.
bool RowGrid::swallowsLines(const Record &record) const
{
    if (!m_tokens.misplacedQuote || record.text().find(m_dialect.lineEnd) == std::string_view::npos)
        return false;
    Tokens own;
    tokenize(record.text(), m_dialect, own);
    return own.misplacedQuote;
}

} // namespace riffle::csv
