#pragma once

#include "statistics/summary.h"

#include <QJsonObject>

namespace riffle {

/// A summary's figures, as `stats --json` prints them and the window saves them.
QJsonObject figuresAsJson(const TableSummary &summary);
/// The same as a table, with a line for each column, and for each class or sparse feature of it.
QByteArray figuresAsCsv(const TableSummary &summary);

/// JSON if the path ends in ".json", and otherwise CSV.
QByteArray figuresForFile(const TableSummary &summary, const QString &path);

} // namespace riffle
