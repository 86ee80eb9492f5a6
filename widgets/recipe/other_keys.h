#pragma once

#include "workspace/background.h"

#include <QTimer>
#include <QWidget>

class QFormLayout;
class QLabel;

namespace riffle {

/// For each key of a join, a choice among the columns of the other file.
class OtherKeys : public QWidget
{
    Q_OBJECT

public:
    /// `others` goes with `keys` by position. A key without one has the same name in both files.
    OtherKeys(const QStringList &keys, const QStringList &others);

    void setKeys(const QStringList &keys);
    /// Takes the value of a file setting, and reads that file's columns in the background.
    void setFile(const QJsonObject &file);
    /// Undefined when all have the same names as the keys.
    QJsonValue value() const;

private:
    void readColumns();
    void offer(const QStringList &columns, const QString &status);
    void showChoices();

    QStringList m_keys;
    QHash<QString, QString> m_chosen;
    QJsonObject m_file;
    QStringList m_columns;
    QFormLayout *m_choices;
    QLabel *m_status;
    QTimer m_typingEnded;
    Background m_reading;
};

} // namespace riffle
