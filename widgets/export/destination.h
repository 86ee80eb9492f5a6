#pragma once

#include "workspace/dataset.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace riffle {

/// Where a result of the dataset would go, without an ending: in the preferred folder, or beside
/// its file where that suits.
QString suggestedStem(const Dataset &dataset, const QString &suffix);
/// The same for an export that has test rows too: "adult-train" gives "adult".
QString stemForAllParts(const Dataset &dataset, const QString &suffix);

/// With a number before the ending, if that is needed to replace nothing.
QString unusedPath(const QString &stem, const QString &ending);

/// The path of an output, with Browse. It says when something would be replaced.
class Destination : public QWidget
{
    Q_OBJECT

public:
    Destination(QString stem, QWidget *parent = nullptr);

    /// ".csv.gz", or nothing for a folder. It takes the place of the ending set before.
    void setEnding(const QString &ending);
    /// Absolute; empty while none is given.
    QString path() const;
    /// Whether the user has been told that it exists.
    bool replaces() const { return m_replaces; }

signals:
    void changed();
    /// The user has given a path with this ending, without its dot.
    void endingChosen(const QString &ending);

private:
    void browse();
    void adoptPath();
    void check();

    QString m_stem; ///< Empty once the user has chosen a path.
    QString m_ending;
    QLineEdit *m_path;
    QLabel *m_warning;
    bool m_replaces = false;
};

} // namespace riffle
