#include "widgets/parts/column_choice.h"

#include <QLabel>

namespace riffle {

ColumnChoice::ColumnChoice(const QString &name, QString noneText)
    : m_noneText(std::move(noneText))
{
    setAccessibleName(name);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(9);
}

QWidget *ColumnChoice::label(const QString &text)
{
    auto *label = new QLabel(text);
    label->setBuddy(this);
    return label;
}

void ColumnChoice::offer(const QStringList &columns, const QString &current)
{
    const QSignalBlocker blocker(this);
    if (std::exchange(m_columns, columns) != columns) {
        clear();
        if (!m_noneText.isEmpty())
            addItem(m_noneText, QString());
        for (const QString &column : columns)
            addItem(column, column);
    }
    if (column() != current)
        setCurrentIndex(std::max(0, findData(current)));
}

} // namespace riffle
