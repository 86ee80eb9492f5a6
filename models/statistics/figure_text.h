#pragma once

#include "statistics/summary.h"

namespace riffle {

/// One figure of a column, for people: a date for a date, and otherwise a number with up to six
/// significant digits, or as many more as it takes to show a difference of `resolution`.
QString figureText(double value, Type type = Type::Real, double resolution = 0);

/// The figures of some totals for people; empty where one does not apply.
struct TotalsText
{
    TotalsText(const Totals &totals, Type valueType);

    QString count;
    QString missing;
    QString mean;
    QString deviation;
    QString min;
    QString max;
};

/// "≈ 12.5" for an estimate, and with `withBound` "12.5 ± 0.02".
QString quantileText(const ColumnSummary &column, Estimate quantile, bool withBound = false);
QString distinctText(const ColumnSummary &column, bool withBound = false);
/// On one line, and with "…" where it goes on.
QString valueText(const FrequentValue &value);

/// "1,204", or "≥ 1,204" where some may have been missed.
QString countText(const FrequentValue &value);
/// "12.5%". Only 0 and 1 are spelled "0%" and "100%".
QString shareText(double share);
QString labelText(const ClassSummary &group);

/// The headings of the table that has a line for each column, and whether each stands over numbers.
QList<std::pair<QString, bool>> overviewHeadings();
/// A column's line in that table.
QStringList overviewOf(const ColumnSummary &column);

/// That whole table, with its headings as the first line.
struct Overview
{
    explicit Overview(const TableSummary &summary);

    QList<QStringList> lines{QStringList()};
    QList<bool> isNumber{};
};

/// Says whether the figures are partial, estimated or exact, and of how many rows.
QString certaintyText(const TableSummary &summary);

} // namespace riffle
