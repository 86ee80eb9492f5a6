#include "formats/csv/sniff/table_extent.h"

#include "formats/csv/sniff/header.h"
#include "formats/values/words.h"

#include <map>

namespace riffle::csv {

namespace {

constexpr std::size_t mostTitlesLikeRows = 20;

/// Finds the table in phases: its width, its first line, the titles that look like rows, and the
/// header. Whatever looks like data is never taken for a title, so that it is reported instead.
class TableFinder
{
public:
    TableFinder(const TextSample &sample, const ReadOptions &options)
        : m_sample(sample)
        , m_options(options)
    {
        for (const Record &record : sample.records()) {
            if (!record.isEmpty())
                m_lines.push_back(&record);
        }
    }

    TableExtent find()
    {
        if (m_lines.empty())
            return {};
        chooseWidth();
        dropFooter();
        const HeaderJudge judge(m_sample, fromStart(), m_columns);
        if (!m_options.skip)
            passTitles(judge);
        bool hasHeader = m_options.header.value_or(judge.startsWithHeader(fromStart()));
        const bool certain = hasHeader && judge.namesValueColumns(line(m_start));
        if (m_start > 0 && (!certain || m_options.skip))
            hasHeader = lookAbove(judge.hasValueColumns()).value_or(hasHeader);
        narrowToTable();
        return extent(hasHeader, hasHeader && fromStart().size() > 3 && !line(m_start + 1).isRule()
                                     && judge.isUnits(line(m_start + 1)));
    }

private:
    const Record &line(std::size_t index) const { return *m_lines[index]; }
    Lines fromStart() const { return Lines(m_lines).subspan(m_start); }
    bool followsGap(std::size_t index) const
    {
        return index > 0 && index < m_lines.size() && m_lines[index] != m_lines[index - 1] + 1;
    }
    static bool isHashComment(const Record &record)
    {
        return trimmed(record.text()).starts_with("# ");
    }
    bool isComment(const Record &record) const
    {
        return isHashComment(record)
               || (record.hasCommentMark() && (!record.fits(m_columns) || record.width == 1));
    }
    bool holdsValue(const Record &record) const
    {
        for (std::size_t cell = 0; cell < record.width; ++cell) {
            if (looksLikeValue(m_sample.cell(record, cell)))
                return true;
        }
        return false;
    }
    /// A sentence with a comma in it, rather than cells.
    static bool isProse(const Record &record)
    {
        return record.width == 1 || record.raw(1).starts_with(' ');
    }

    /// The commonest number of cells, less the trailing ones that are always blank.
    void chooseWidth()
    {
        std::map<std::size_t, std::size_t> tally;
        for (const Record *record : m_lines)
            tally[record->cells] += record->cells > 1 && !isHashComment(*record);
        std::size_t commonest = 1;
        for (const Record *record : m_lines) {
            if (tally[record->cells] > tally[commonest])
                commonest = record->cells;
        }
        m_columns = 1;
        for (const Record *record : m_lines) {
            if (record->cells == commonest)
                m_columns = std::max(m_columns, record->width);
        }
        const auto first = std::ranges::find_if(m_lines, [&](const Record *record) {
            return record->cells >= m_columns && record->width <= commonest
                   && !isHashComment(*record) && !(record->hasCommentMark() && record->width == 1);
        });
        m_start = first == m_lines.end() ? 0 : std::size_t(first - m_lines.begin());
        m_columns = std::max(m_columns, line(m_start).width);
    }

    /// A title or a footer may reach further right than any row does.
    void narrowToTable()
    {
        std::size_t widest = 0;
        for (const Record *record : fromStart())
            widest = std::max(widest, record->width);
        m_columns = std::min(m_columns, widest);
    }

    void dropFooter()
    {
        if (!m_sample.endsFile())
            return;
        const std::span<const Record> table(m_lines[m_start],
                                            m_sample.records().data() + m_sample.records().size());
        const std::size_t kept = footerStart(table, m_columns, m_sample.dialect().style);
        const Record *footer = table.data() + std::max<std::size_t>(kept, 1);
        std::erase_if(m_lines, [footer](const Record *record) { return record >= footer; });
    }

    bool isTitleAbove(const Record &record, const Record &header) const
    {
        if (!record.fits(m_columns) || record.hasCommentMark())
            return true;
        if (m_columns == 1) {
            if (m_sample.cell(record, 0).empty())
                return true;
            const std::string_view name = m_sample.cell(header, 0);
            return record.text().find(' ') != std::string_view::npos && !holdsValue(record)
                   && std::ranges::all_of(
                       name, [](char c) { return isLetter(c) || isDigit(c) || c == '_'; });
        }
        const bool unnamedIndex =
            m_sample.cell(record, 0).empty() && record.filledCells() + 1 == m_columns;
        return record.filledCells() < header.filledCells() && !unnamedIndex;
    }

    /// Moves the start past titles that have the table's width, as spreadsheets save them.
    void passTitles(const HeaderJudge &judge)
    {
        const std::size_t first = m_start;
        const std::size_t end = std::min(m_lines.size() - 1, first + mostTitlesLikeRows);
        std::size_t dataRows = 0;
        for (std::size_t index = first + 1; index < end && dataRows < 3; ++index) {
            const Record &candidate = line(index);
            if (judge.holdsOnlyValues(candidate) && looksLikeValue(m_sample.cell(candidate, 0)))
                return;
            const bool isNames = judge.hasValueColumns()
                                     ? judge.namesValueColumns(candidate)
                                     : m_columns > 1 && candidate.filledCells() == m_columns
                                           && line(index - 1).width == 1;
            dataRows += !isNames && candidate.filledCells() == m_columns;
            if (!isNames || !candidate.fits(m_columns))
                continue;
            const bool setOff = followsGap(index) && !followsGap(index + 1)
                                && !followsGap(index + 2)
                                && candidate.filledCells() >= line(m_start).filledCells()
                                && candidate.text() != line(m_start).text();
            if (setOff
                || std::ranges::all_of(
                    Lines(m_lines).subspan(m_start, index - m_start),
                    [&](const Record *above) { return isTitleAbove(*above, candidate); }))
                m_start = index;
        }
    }

    /// Looks for the table's true first line above a start that is not clearly a header. Returns
    /// whether that line is one, or nothing when the start stays.
    std::optional<bool> lookAbove(bool hasValueColumns)
    {
        const Record &above = line(m_start - 1);
        const bool blankSeparated = m_sample.dialect().delimiter == blanks;
        if (m_options.header.value_or(true) && !holdsValue(above)) {
            const bool commented = isHashComment(above) && (hasValueColumns || m_options.skip)
                                   && !followsGap(m_start)
                                   && above.width == m_columns + blankSeparated
                                   && (m_columns > 1 || above.text().rfind(' ') == 1);
            const bool oneShort = above.cells + 1 == m_columns && !isComment(above)
                                  && (hasValueColumns ? above.cells > 1 : !isProse(above));
            if (commented || oneShort) {
                --m_start;
                return true;
            }
        }
        std::size_t first = m_start;
        const auto isCells = [&](const Record &record) {
            if (isComment(record) || record.fits(m_columns))
                return false;
            return m_options.skip || looksLikeValue(m_sample.cell(record, 0))
                   || (!blankSeparated && !isProse(record));
        };
        while (first > 0 && (m_options.skip || !followsGap(first)) && isCells(line(first - 1)))
            --first;
        if (first == m_start)
            return std::nullopt;
        m_start = first;
        const bool isHeader = m_options.header.value_or(!holdsValue(line(first)));
        if (isHeader)
            m_columns = line(first).width;
        return isHeader;
    }

    TableExtent extent(bool hasHeader, bool hasUnits) const
    {
        TableExtent table{.columns = m_columns, .header = hasHeader ? m_lines[m_start] : nullptr};
        if (hasUnits)
            table.units = m_lines[m_start + 1];
        const Lines below = fromStart().subspan(hasHeader + hasUnits);
        if (hasHeader && !below.empty() && below[0]->isRule())
            table.rule = below[0];
        for (const Record *record : below.subspan(table.rule != nullptr)) {
            if (record->fits(m_columns) || !record->hasCommentMark()) {
                table.rows.push_back(record);
                table.fitting += record->fits(m_columns);
            }
        }
        for (std::size_t index = 0; index < m_start; ++index)
            table.titles += !isComment(line(index));
        if (m_start > 0 && !followsGap(m_start) && !isComment(line(m_start - 1)))
            table.lineAbove = m_lines[m_start - 1];
        return table;
    }

    const TextSample &m_sample;
    const ReadOptions &m_options;
    std::vector<const Record *> m_lines; ///< The records that are not empty.
    std::size_t m_columns = 0;
    std::size_t m_start = 0;
};

} // namespace

double TableExtent::coverage() const
{
    const std::size_t headers = header != nullptr;
    return firstLine() ? double(fitting + headers) / double(rows.size() + headers) : 0;
}

TableExtent findTable(const TextSample &sample, const ReadOptions &options)
{
    return TableFinder(sample, options).find();
}

} // namespace riffle::csv
