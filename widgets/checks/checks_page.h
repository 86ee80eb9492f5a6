#pragma once

#include "widgets/page/page.h"
#include "workspace/checks/live_check.h"

class QLabel;
class QPushButton;
class QTabWidget;
class QToolButton;

namespace riffle {

class Banner;
class ChartView;
class ColumnChoice;
class FindingsView;
class RelationsView;

/// What would spoil training on the table shown. It checks whenever it is looked at and the table,
/// its label or its test rows are new.
class ChecksPage : public Page
{
    Q_OBJECT

public:
    ChecksPage(Dataset &dataset, Workspace &workspace);

protected:
    void showEvent(QShowEvent *) override { checkIfOutdated(); }

private:
    QLayout *makeToolBar();
    QWidget *makeBaselineTab();
    std::optional<SourceSpec> testTable() const;
    void outdate();
    void checkIfOutdated();
    void refresh();
    void showReport(const std::shared_ptr<const CheckReport> &report);
    QString waitingText() const;
    void chooseTestTable();
    void saveReport();

    LiveCheck m_check;
    bool m_outdated = true;
    std::optional<SourceSpec> m_chosenTest;
    std::shared_ptr<const CheckReport> m_shown;

    QLabel *m_status;
    QToolButton *m_startOrStop;
    ColumnChoice *m_label;
    QPushButton *m_chooseTest;
    QPushButton *m_save;
    Banner *m_problem;
    QLabel *m_waiting;
    QTabWidget *m_tabs;
    FindingsView *m_findings;
    RelationsView *m_relations;
    QLabel *m_verdict;
    ChartView *m_inFileOrder;
    ChartView *m_shuffled;
};

} // namespace riffle
