#pragma once

#include <QLineEdit>

namespace riffle {

/// Takes the texts that stand for a missing cell, with semicolons between them.
class MarksEdit : public QLineEdit
{
public:
    MarksEdit()
    {
        setPlaceholderText(tr("-999; n/a"));
        setToolTip(tr("Texts that stand for a missing cell, with semicolons between them"));
    }

    void setMarks(const QStringList &marks) { setText(marks.join(u"; ")); }

    QStringList marks() const
    {
        QStringList marks;
        for (const QString &mark : text().split(u';'))
            marks << mark.trimmed();
        marks.removeAll(QString());
        return marks;
    }
};

} // namespace riffle
