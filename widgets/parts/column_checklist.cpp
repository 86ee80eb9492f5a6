#include "widgets/parts/column_checklist.h"

#include "widgets/parts/theme.h"

#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace riffle {

namespace {

/// Qt outlines a box in a shade darker than the window, which a dark list swallows.
class VisibleBoxes final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (theme::isDark())
            option->palette.setColor(QPalette::Window, theme::mutedText());
    }
};

} // namespace

ColumnChecklist::ColumnChecklist(QWidget *parent)
    : QListWidget(parent)
{
    setSelectionMode(ExtendedSelection);
    setItemDelegate(new VisibleBoxes(this));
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
        scrollToItem(item(int(names.indexOf(checked.value(0)))));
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

void ColumnChecklist::spreadToSelection(const QListWidgetItem *changed)
{
    if (m_changing)
        return;
    if (changed->isSelected()) {
        const QScopedValueRollback changing(m_changing, true);
        for (QListWidgetItem *selected : selectedItems())
            selected->setCheckState(changed->checkState());
    }
    emit edited();
}

} // namespace riffle
