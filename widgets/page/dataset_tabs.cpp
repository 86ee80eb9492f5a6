#include "widgets/page/dataset_tabs.h"

#include "widgets/parts/controls.h"
#include "workspace/recipe/recipe_model.h"

#include <QTabBar>

namespace riffle {

DatasetTabs::DatasetTabs(Workspace &workspace, QWidget *parent)
    : QTabWidget(parent)
    , m_workspace(workspace)
{
    setMovable(true);
    setElideMode(Qt::ElideMiddle);
    tabBar()->setAccessibleName(tr("Datasets"));
    connect(&workspace, &Workspace::opened, this, &DatasetTabs::add);
    connect(&workspace, &Workspace::closed, this, [this](const Dataset *dataset) {
        DatasetTab *tab = tabOf(dataset);
        removeTab(indexOf(tab));
        tab->deleteLater();
    });
    connect(&workspace, &Workspace::currentChanged, this, [this](const Dataset *dataset) {
        if (dataset)
            setCurrentWidget(tabOf(dataset));
    });
    connect(this, &QTabWidget::currentChanged, &workspace, [&workspace, this] {
        if (currentTab())
            workspace.setCurrent(&currentTab()->dataset());
    });
}

DatasetTab *DatasetTabs::tabOf(const Dataset *dataset) const
{
    for (int index = 0; index < count(); ++index) {
        if (&tabAt(index)->dataset() == dataset)
            return tabAt(index);
    }
    return nullptr;
}

void DatasetTabs::add(Dataset *dataset)
{
    auto *tab = new DatasetTab(*dataset, m_workspace);
    const int index = addTab(tab, {});
    setTabToolTip(index, plainToolTip(dataset->spec().paths.value(0, dataset->title())));
    QToolButton *close = iconButton("close", tr("Close the tab"));
    close->setFixedSize(18, 18);
    close->setFocusPolicy(Qt::NoFocus);
    tabBar()->setTabButton(index, QTabBar::RightSide, close);

    const auto retitle = [this, tab, dataset] {
        setTabText(indexOf(tab), withoutMnemonics(dataset->title())
                                     + (dataset->recipe().isUnsaved() ? " •" : ""));
    };
    retitle();
    connect(dataset, &Dataset::inputChanged, tab, retitle);
    connect(&dataset->recipe(), &RecipeModel::changed, tab, retitle);
    connect(close, &QToolButton::clicked, this, [this, dataset] { emit closeRequested(dataset); });

    connect(tab, &DatasetTab::stepRequested, this, &DatasetTabs::stepRequested);
    connect(tab, &DatasetTab::editStepRequested, this, &DatasetTabs::editStepRequested);
}

} // namespace riffle
