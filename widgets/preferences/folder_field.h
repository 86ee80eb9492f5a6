#pragma once

#include <QWidget>

class QLineEdit;

namespace riffle {

/// A folder to type or browse for, which may be left empty.
class FolderField : public QWidget
{
public:
    /// `whenEmpty` says what no folder stands for.
    FolderField(const QString &name, const QString &folder, const QString &whenEmpty);

    /// Absolute, or empty.
    QString folder() const;

private:
    QLineEdit *m_path;
};

} // namespace riffle
