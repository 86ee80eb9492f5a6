#pragma once

#include "formats/open_source.h"

#include <QJsonValue>

namespace riffle {

/// Keeps one of the user's choices for a table in the settings. A pipe has no memory.
void remember(const SourceSpec &table, QStringView key, const QJsonValue &value);
/// Undefined when nothing was remembered.
QJsonValue recalled(const SourceSpec &table, QStringView key);

/// The tables opened last, the newest first. Of their options only the member is kept.
QList<SourceSpec> recentTables();
void addRecentTable(const SourceSpec &table);
void clearRecentTables();

/// "hour.csv in bikes.zip", for a table that is not open.
QString shortTitle(const SourceSpec &table);

/// The same table with absolute paths.
SourceSpec withAbsolutePaths(SourceSpec table);

} // namespace riffle
