#pragma once

#include <QList>
#include <QString>

class QWidget;

namespace riffle {

struct FileKind
{
    QString title;
    QString ending; ///< "png"
};

/// Asks where to save, and whether to replace what is there. A name with no ending gets that of
/// the chosen kind. Empty when the user cancels.
QString askSavePath(QWidget *parent, const QString &title, QString suggestedName,
                    const QList<FileKind> &kinds);

/// Writes a whole file at a path that askSavePath() gave, or throws and leaves what was there.
void saveBytes(const QString &path, const QByteArray &bytes);

} // namespace riffle
