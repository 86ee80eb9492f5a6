#include "widgets/parts/tab_order.h"

#include <QLayout>

namespace riffle {

namespace {

QWidgetList widgetsIn(const QLayout &layout)
{
    QWidgetList widgets;
    for (int index = 0; index < layout.count(); ++index) {
        if (QLayoutItem *item = layout.itemAt(index); item->layout())
            widgets << widgetsIn(*item->layout());
        else if (item->widget())
            widgets << item->widget();
    }
    return widgets;
}

QWidgetList childrenInOrder(const QWidget &parent)
{
    if (parent.layout())
        return widgetsIn(*parent.layout());
    QWidgetList children = parent.findChildren<QWidget *>(Qt::FindDirectChildrenOnly);
    std::ranges::stable_sort(children, {}, [](QWidget *child) { return child->x() + child->y(); });
    return children;
}

} // namespace

QWidgetList tabStopsIn(QWidget &panel)
{
    QWidgetList stops;
    if (!panel.isVisible() || !panel.isEnabled() || panel.isWindow())
        return stops;
    if ((panel.focusPolicy() & Qt::TabFocus) != 0 && !panel.focusProxy())
        stops << &panel;
    for (QWidget *child : childrenInOrder(panel))
        stops << tabStopsIn(*child);
    return stops;
}

} // namespace riffle
