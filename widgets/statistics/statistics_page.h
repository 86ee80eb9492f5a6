#pragma once

#include "widgets/page/page.h"

class QCheckBox;
class QLabel;
class QToolButton;

namespace riffle {

class ColumnChoice;
class ColumnDetails;
class FigureTable;

/// Every column's figures and the charts of one, as they settle during the scan.
class StatisticsPage : public Page
{
    Q_OBJECT

public:
    StatisticsPage(Dataset &dataset, Workspace &workspace);

protected:
    void showEvent(QShowEvent *) override { refresh(); }

private:
    QLayout *makeToolBar();
    void refresh();
    void showCharts();
    void showState();
    void showChoices();
    void applyChoices();
    void pauseOrGoOn();
    void follow(bool on);
    void saveFigures();

    QLabel *m_status;
    QToolButton *m_pause;
    QToolButton *m_stop;
    QCheckBox *m_follow;
    ColumnChoice *m_weight;
    ColumnChoice *m_by;
    QToolButton *m_save;
    FigureTable *m_table;
    ColumnDetails *m_details;
    int m_column = 0;
    QTimer m_figuresDue;
};

} // namespace riffle
