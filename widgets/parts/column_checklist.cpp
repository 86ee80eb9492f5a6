#include "widgets/parts/column_checklist.h"

#include <QScopedValueRollback>

namespace riffle {

ColumnChecklist::ColumnChecklist(QWidget *parent)
    : QListWidget(parent)
{
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setUniformItemSizes(true);
    setToolTip(tr("Select several, then press Space to tick them together"));
    connect(this, &QListWidget::itemChanged, this, &ColumnChecklist::spreadToSelection);
}

void ColumnChecklist::setColumns(const QStringList &names, const QStringList &checked)
{
    const QScopedValueRollback changing(m_changing, true);
    const bool isNew = std::exchange(m_names, names) != names;
    if (isNew) {
        clear();
        addItems(names);
    }
    const QSet<QString> ticked(checked.begin(), checked.end());
    for (int row = 0; row < count(); ++row)
        item(row)->setCheckState(ticked.contains(names[row]) ? Qt::Checked : Qt::Unchecked);
    if (isNew)
        showFirstTicked();
}

QStringList ColumnChecklist::columns(Qt::CheckState state) const
{
    QStringList names;
    for (int row = 0; row < count(); ++row) {
        if (item(row)->checkState() == state)
            names << m_names[row];
    }
    return names;
}

void ColumnChecklist::resizeEvent(QResizeEvent *event)
{
    QListWidget::resizeEvent(event);
    showFirstTicked();
}

void ColumnChecklist::showFirstTicked()
{
    const QStringList ticked = columns();
    if (!m_edited && !ticked.isEmpty())
        scrollToItem(item(int(m_names.indexOf(ticked.front()))));
}

void ColumnChecklist::spreadToSelection(const QListWidgetItem *changed)
{
    if (m_changing)
        return;
    if (changed->isSelected()) {
        const QScopedValueRollback changing(m_changing, true);
        for (QListWidgetItem *selected : selectedItems())
            selected->setCheckState(changed->checkState());
    }
    m_edited = true;
    emit edited();
}

} // namespace riffle
