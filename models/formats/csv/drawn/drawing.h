#pragma once

#include <QStringList>

#include <optional>

namespace riffle::csv {

/// How a table is drawn in text, as database shells and Markdown do it: a rule of dashes below the
/// header, and cells that stand between bars or below the pieces of the rule.
class Drawing
{
public:
    /// Nothing unless a file's first lines show such a table.
    static std::optional<Drawing> in(std::string_view head);

    qsizetype linesAbove() const { return m_linesAbove; }
    bool hasBars() const { return m_hasBars; }

    /// Whether the line is empty, a border, or a rule between rows.
    bool isSeparator(const QString &line) const;
    bool isComment(const QString &line) const { return !m_hasBars && line.startsWith(u"# "); }
    /// Without padding. A cell that is marked as going on below ends in a line break. None for a
    /// line that is no part of the table, such as a count of its rows.
    QStringList cellsOf(const QString &line) const;
    /// Adds cells that stand right below a row to it, if they are further lines of that row.
    bool extend(QStringList &row, const QStringList &cells) const;

private:
    Drawing(const QString &rule, qsizetype linesAbove);

    qsizetype columns() const { return m_joints.size() + 1; }
    bool hasHeader(const QStringList &lines) const;
    bool explains(const QStringList &lines) const;
    bool separatesRows(const QStringList &lines) const;
    QStringList cellsAtJoints(const QString &line) const;
    QStringList cellsBetweenBars(const QString &line) const;

    QString m_rule;
    qsizetype m_linesAbove;
    bool m_hasBars;
    bool m_hasBorder;
    QList<qsizetype> m_joints; ///< The places in the rule that part two columns.
    bool m_separatesRows = false;
};

} // namespace riffle::csv
