#pragma once

#include "statistics/summary.h"

#include <QJsonObject>

namespace riffle {

/// A summary's figures, as `stats --json` prints them and the window saves them.
QJsonObject figuresAsJson(const TableSummary &summary);
/// The same as a table, with a line for each column, and for each class or sparse feature of it.
QByteArray figuresAsCsv(const TableSummary &summary);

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

/// Whether any figure of the column is an estimate.
bool hasEstimates(const ColumnSummary &column);

} // namespace riffle
