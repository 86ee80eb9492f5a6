#pragma once

#include <QStringList>

class QWidget;

namespace riffle {

/// Asks for tables to read, starting where the user was last. Empty when cancelled.
QStringList askForTables(QWidget *parent);
/// Asks where a recipe should go, confirming a replacement. Empty when cancelled.
QString askForRecipePath(QWidget *parent, const QString &suggestion);

} // namespace riffle
