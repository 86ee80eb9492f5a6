#pragma once

#include <QStringList>

class QWidget;

namespace riffle {

/// Asks for tables to read, starting where the user was last. Empty when cancelled.
QStringList askForTables(QWidget *parent);
/// Asks where a recipe should go, confirming a replacement. Empty when cancelled.
QString askForRecipePath(QWidget *parent, const QString &suggestion);

struct FileKind
{
    QString title;
    QString ending; ///< "png"
};

/// Asks where to save, and whether to replace what is there. A name with no ending gets that of
/// the chosen kind. Empty when the user cancels.
QString askSavePath(QWidget *parent, const QString &title, QString suggestedName,
                    const QList<FileKind> &kinds);

/// What the user means by a path in a field, as an absolute one. Empty stays empty.
QString typedPath(QString text);

} // namespace riffle
