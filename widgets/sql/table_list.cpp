#include "widgets/sql/table_list.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace riffle {

namespace {

class MutedDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->palette.setColor(QPalette::Text, theme::mutedText());
    }
};

} // namespace

TableList::TableList(const QList<sqlite::DeclaredTable> &tables, QWidget *parent)
    : QTreeWidget(parent)
{
    constexpr qsizetype fewTables = 3;
    setAccessibleName(tr("Tables and columns"));
    setColumnCount(2);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setExpandsOnDoubleClick(false);
    setIndentation(14);
    setItemDelegateForColumn(1, new MutedDelegate(this));
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->resizeSection(1, fontMetrics().horizontalAdvance(QStringLiteral(" datetime ")));
    for (const sqlite::DeclaredTable &table : tables) {
        auto *item = new QTreeWidgetItem(this, QStringList(table.name));
        item->setIcon(0, theme::icon("table"));
        item->setFont(0, theme::font(1, QFont::DemiBold));
        item->setFirstColumnSpanned(true);
        for (const sqlite::DeclaredColumn &column : table.columns) {
            auto *child =
                new QTreeWidgetItem(item, QStringList{column.name, column.type.toLower()});
            child->setToolTip(0, plainToolTip(column.name));
        }
        item->setExpanded(tables.size() <= fewTables);
    }
    connect(this, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem *item) {
        emit nameChosen(sqlite::identifierForPeople(item->text(0)));
    });
}

} // namespace riffle
