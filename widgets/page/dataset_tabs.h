#pragma once

#include "widgets/page/dataset_tab.h"

#include <QTabWidget>

namespace riffle {

/// A tab for each of the workspace's datasets.
class DatasetTabs : public QTabWidget
{
    Q_OBJECT

public:
    explicit DatasetTabs(Workspace &workspace, QWidget *parent = nullptr);

    /// Null when there is none.
    DatasetTab *currentTab() const { return static_cast<DatasetTab *>(currentWidget()); }

signals:
    void closeRequested(riffle::Dataset *dataset);

    void stepRequested(const riffle::Step &step);
    void editStepRequested();

private:
    DatasetTab *tabAt(int index) const { return static_cast<DatasetTab *>(widget(index)); }
    DatasetTab *tabOf(const Dataset *dataset) const;
    void add(Dataset *dataset);

    Workspace &m_workspace;
};

} // namespace riffle
