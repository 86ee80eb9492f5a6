#include "formats/csv/sniff/layout.h"

#include "core/wording.h"
#include "formats/csv/sniff/dialect_choice.h"
#include "formats/values/words.h"

namespace riffle::csv {

namespace {

constexpr std::size_t mostLinesAboveRuler = 200;

std::string_view takeLine(std::string_view &text, char lineEnd)
{
    const std::string_view line = text.substr(0, text.find(lineEnd));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

/// How many lines of a report stand above its numbers, where a row of dashes parts the two.
std::uint64_t linesThroughRuler(std::string_view text, char lineEnd)
{
    for (std::uint64_t lines = 1; lines <= mostLinesAboveRuler && !text.empty(); ++lines) {
        const std::string_view line = trimmed(takeLine(text, lineEnd));
        if (lines > 2 && line.size() >= 5 && line.find_first_not_of("-=") == std::string_view::npos
            && std::ranges::any_of(text, isDigit)
            && text.find_first_not_of("0123456789+-.eE \t\r\n") == std::string_view::npos)
            return lines;
    }
    return 0;
}

QStringList namesIn(const Record &header, const Layout &layout)
{
    Arena arena;
    QStringList names;
    for (std::size_t cell = 0; cell < header.cells; ++cell)
        names << toQString(trimmed(undress(header.raw(cell), layout.dialect.style, arena).text));
    if (layout.dialect.delimiter == blanks && header.cells > layout.columns && names[0] == u"#")
        names.removeFirst();
    else if (names[0].startsWith(u"# ") && !names[0].startsWith(u"# of "))
        names[0] = names[0].mid(2).trimmed();
    if (layout.shortHeader)
        names.prepend(QString());
    names.resize(qsizetype(layout.columns));
    return names;
}

} // namespace

Head::Head(std::string_view text, bool endsFile)
    : m_endsFile(endsFile)
{
    // The first line decides, since a file whose lines end in CR may have LF inside its cells.
    const std::size_t firstEnd = text.find_first_of("\r\n");
    const std::size_t afterReturns = text.find_first_not_of('\r', firstEnd);
    if (firstEnd < text.size()
        && (afterReturns < text.size() ? text[afterReturns] != '\n' : endsFile))
        m_lineEnd = '\r';

    if (const std::size_t lastEnd = text.rfind(m_lineEnd);
        !endsFile && lastEnd != std::string_view::npos)
        text = text.substr(0, lastEnd + 1);
    m_bytes.assign(textMargin, 0);
    m_bytes.append(text);
    if (!text.ends_with(m_lineEnd))
        m_bytes.append(m_lineEnd);
}

Layout sniffLayout(const Head &head, const ReadOptions &options)
{
    std::string_view text = head.text();
    const std::uint64_t skip =
        options.skip ? *options.skip : linesThroughRuler(text, head.lineEnd());
    for (std::uint64_t line = 0; line < skip && !text.empty(); ++line)
        takeLine(text, head.lineEnd());

    const Trial trial = chooseDialect(text, head.lineEnd(), head.endsFile(), options);
    const TableExtent &table = trial.table;
    Layout layout{.dialect = trial.sample->dialect(),
                  .columns = table.columns,
                  .sampledRows = table.rows.size()};
    if (!table.firstLine())
        return layout;
    layout.dialect.style.padded = isPadded(trial);
    layout.dialect.style.quoted = quotedCells(trial);

    const auto positionOf = [&](std::size_t offset) {
        const std::string_view before(head.text().data(), text.data() + offset);
        return TextPosition{.offset = before.size(), .line = countByte(before, head.lineEnd()) + 1};
    };
    const Record &first = *table.firstLine();
    const std::size_t afterFirst = trial.sample->offsetAfter(first);
    layout.crlf = text.substr(0, afterFirst).ends_with("\r\n");
    layout.linesAbove = positionOf(first.offset()).line - 1;
    if (table.units)
        layout.units = table.units->text();
    layout.ruled = table.rule != nullptr;
    const Record *lastAbove = table.rule ? table.rule : table.units ? table.units : table.header;
    layout.firstRow =
        positionOf(lastAbove ? trial.sample->offsetAfter(*lastAbove) : first.offset());
    if (table.header) {
        layout.header = true;
        layout.shortHeader = first.cells + 1 == layout.columns;
        layout.names = namesIn(first, layout);
        if (first.cells == layout.columns || layout.shortHeader)
            layout.headerLine = first.text();
    }
    return layout;
}

} // namespace riffle::csv
