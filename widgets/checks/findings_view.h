#pragma once

#include "checks/finding.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QListWidget;
class QStackedWidget;

namespace riffle {

class ChartView;
class FigureTable;

/// The list of findings, and the selected one with its evidence and remedies.
class FindingsView : public QWidget
{
    Q_OBJECT

public:
    FindingsView();

    void showFindings(const QList<Finding> &findings);

signals:
    void stepRequested(const riffle::Step &step);
    void rowRequested(quint64 row);

private:
    void showFinding(int index);

    QList<Finding> m_findings;
    QListWidget *m_list;
    QLabel *m_message;
    QHBoxLayout *m_remedies;
    QStackedWidget *m_evidence;
    ChartView *m_chart;
    FigureTable *m_table;
};

} // namespace riffle
