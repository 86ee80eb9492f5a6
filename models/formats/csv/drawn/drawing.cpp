#include "formats/csv/drawn/drawing.h"

#include "core/wording.h"
#include "formats/csv/record.h"

namespace riffle::csv {

namespace {

constexpr qsizetype mostLinesAbove = 10;

bool isDash(QChar c)
{
    return c == u'-' || c == u'=' || c == u'─' || c == u'═';
}

bool isBar(char32_t c)
{
    return c == U'|' || c == U'│' || c == U'║';
}

bool isJoint(QChar c)
{
    const bool drawsBoxes = c >= u'─' && c <= u'╿';
    return c == u'+' || c == u'|' || (drawsBoxes && !isDash(c));
}

bool isRule(const QString &line)
{
    const auto belongs = [](QChar c) { return isDash(c) || isJoint(c) || c == u':' || c == u' '; };
    return std::ranges::all_of(line, belongs) && std::ranges::any_of(line, isDash);
}

/// Unlike a row whose cells are all marked "-".
bool isLongRule(const QString &line)
{
    const auto both = [](QChar a, QChar b) { return isDash(a) && isDash(b); };
    return isRule(line) && std::ranges::adjacent_find(line, both) != line.end();
}

QStringList linesOf(std::string_view text)
{
    return toQString(text).remove(u'\r').split(u'\n');
}

/// Spares all other files the decoding of their first lines.
bool mayHoldRule(std::string_view head)
{
    for (qsizetype number = 0; number <= mostLinesAbove + 1 && !head.empty(); ++number) {
        const std::string_view line = head.substr(0, head.find('\n'));
        if (line.find_first_not_of("-=:+| \r") == std::string_view::npos
            || line.starts_with('\xe2'))
            return true;
        head.remove_prefix(std::min(head.size(), line.size() + 1));
    }
    return false;
}

} // namespace

Drawing::Drawing(const QString &rule, qsizetype linesAbove)
    : m_rule(rule)
    , m_linesAbove(linesAbove)
    , m_hasBars(std::ranges::any_of(rule, isJoint))
    , m_hasBorder(isJoint(rule.trimmed().front()))
{
    while (m_rule.endsWith(u' '))
        m_rule.chop(1);
    for (qsizetype place = m_rule.size() - rule.trimmed().size() + 1; place + 1 < m_rule.size();
         ++place) {
        if (m_hasBars ? isJoint(rule[place]) : rule[place] == u' ' && rule[place - 1] != u' ')
            m_joints << place;
    }
}

std::optional<Drawing> Drawing::in(std::string_view head)
{
    if (!mayHoldRule(head))
        return std::nullopt;
    const QStringList lines = linesOf(head);
    for (qsizetype rule = 1; rule < std::min(lines.size(), mostLinesAbove + 2); ++rule) {
        if (!isRule(lines[rule]))
            continue;
        Drawing drawing(lines[rule], rule - 1);
        const QStringList rows = lines.mid(rule + 1);
        if (drawing.hasHeader(lines.first(rule)) && drawing.explains(rows)) {
            drawing.m_separatesRows = drawing.separatesRows(rows);
            return drawing;
        }
    }
    return std::nullopt;
}

/// Whether the last of the lines is one, and none of the others could be data.
bool Drawing::hasHeader(const QStringList &lines) const
{
    const QString &header = lines.last();
    const QStringList names = cellsOf(header);
    if (isRule(header) || names.size() != columns() || names.join(QString()).isEmpty()
        || (!m_hasBars && cellsAtJoints(header).isEmpty()))
        return false;
    // psql pads a single name to the width of its rule. Any other is an underlined title.
    if (!m_hasBars && columns() == 1 && !(header.endsWith(u' ') && header.size() == m_rule.size()))
        return false;
    const auto startsWithDigit = [](const QString &text) {
        return !text.trimmed().isEmpty() && text.trimmed().front().isDigit();
    };
    if (!isLongRule(m_rule) && std::ranges::any_of(names, startsWithDigit))
        return false;
    const QString above = lines.value(lines.size() - 2);
    return (isSeparator(above) || (m_hasBars && cellsOf(above).isEmpty()))
           && std::ranges::none_of(lines.first(lines.size() - 1), startsWithDigit);
}

/// Whether most of the lines have bars, or else nearly all stand below the pieces of the rule.
bool Drawing::explains(const QStringList &lines) const
{
    qsizetype rows = 0;
    qsizetype strays = 0;
    for (const QString &line : lines) {
        if (isSeparator(line) || isComment(line) || isRowCount(line.toStdString()))
            continue;
        ++((m_hasBars ? cellsOf(line) : cellsAtJoints(line)).isEmpty() ? strays : rows);
    }
    return strays <= (m_hasBars ? rows : rows / 10);
}

/// Shells put a separator between all rows once a cell has several lines.
bool Drawing::separatesRows(const QStringList &lines) const
{
    QList<int> heights{0};
    for (const QString &line : lines) {
        if (isSeparator(line))
            heights << 0;
        else
            heights.last() += !cellsOf(line).isEmpty();
    }
    heights.removeAll(0);
    return heights.size() > 1 && 2 * heights.count(1) >= heights.size();
}

bool Drawing::isSeparator(const QString &line) const
{
    return line.isEmpty() || (isLongRule(line) && (line == m_rule || !line.contains(u' ')));
}

QStringList Drawing::cellsOf(const QString &line) const
{
    if (isSeparator(line) || isRowCount(line.toStdString()))
        return {};
    QStringList cells = cellsAtJoints(line);
    if (cells.isEmpty())
        cells = m_hasBars ? cellsBetweenBars(line) : line.split(u' ', Qt::SkipEmptyParts);
    else if (m_rule.contains(u'|'))
        cells.replaceInStrings(QStringLiteral("\\|"),
                               QStringLiteral("|")); // As Markdown escapes it.

    // psql has a plus in the place of a cell's last blank.
    const bool mayBeMarked = !m_hasBorder && m_rule.contains(u'+');
    for (qsizetype column = 0; column < cells.size(); ++column) {
        QString &cell = cells[column];
        const bool marked = mayBeMarked && cell.startsWith(u' ') && cell.endsWith(u'+')
                            && (column + 1 < cells.size() || line.size() == m_rule.size());
        cell = marked ? cell.chopped(1).trimmed() + u'\n' : cell.trimmed();
    }
    return cells;
}

/// None unless the line has a bar or a blank at each joint. So a cell may hold either.
QStringList Drawing::cellsAtJoints(const QString &line) const
{
    std::u32string text = line.toStdU32String();
    if (!m_hasBars && line.trimmed().isEmpty() && line.size() < m_joints.value(columns() - 2))
        return {};
    std::size_t start = 0;
    if (m_hasBorder) {
        if (std::ssize(text) != m_rule.size() || !isBar(text.front()) || !isBar(text.back()))
            return {};
        text.pop_back();
        start = 1;
    }
    text.resize(std::max(text.size(), std::size_t(m_rule.size())), U' ');
    QStringList cells;
    for (const qsizetype place : m_joints) {
        const auto joint = std::size_t(place);
        if (m_hasBars ? !isBar(text[joint]) : text[joint] != U' ')
            return {};
        cells << QString::fromStdU32String(text.substr(start, joint - start));
        start = joint + 1;
    }
    const std::size_t end = std::max(start, text.find_last_not_of(U' ') + 1);
    return cells << QString::fromStdU32String(text.substr(start, end - start));
}

QStringList Drawing::cellsBetweenBars(const QString &line) const
{
    QStringList cells{QString()};
    for (const QChar c : line) {
        if (!isBar(c.unicode()))
            cells.last() += c;
        else if (cells.last().endsWith(u'\\'))
            cells.last().back() = c;
        else
            cells << QString();
    }
    if (cells.size() == 1)
        return {};
    if (m_hasBorder && cells.first().trimmed().isEmpty())
        cells.removeFirst();
    if (m_hasBorder && cells.last().trimmed().isEmpty())
        cells.removeLast();
    return cells;
}

bool Drawing::extend(QStringList &row, const QStringList &cells) const
{
    const bool marked =
        std::ranges::any_of(row, [](const QString &cell) { return cell.endsWith(u'\n'); });
    if (row.size() != cells.size() || !(marked || (m_separatesRows && cells.contains(QString()))))
        return false;
    for (qsizetype column = 0; column < cells.size(); ++column) {
        if (!marked && !cells[column].isEmpty())
            row[column] += u'\n';
        row[column] += cells[column];
    }
    return true;
}

} // namespace riffle::csv
