#pragma once

#include "statistics/summary.h"
#include "steps/step.h"

#include <QWidget>

class QCheckBox;
class QTabWidget;

namespace riffle {

class ChartView;
class FigureTable;

/// One column's further figures, its distribution and its running mean.
class ColumnDetails : public QWidget
{
    Q_OBJECT

public:
    ColumnDetails();

    /// A column that the summary lacks leaves everything empty. `growing` says that more summaries
    /// are about to follow.
    void showCharts(std::shared_ptr<const TableSummary> summary, std::size_t column, bool growing);
    /// Of the column that the charts show.
    void showFigures();

signals:
    /// A filter for the rows of a bar that was clicked.
    void stepRequested(const riffle::Step &step);

private:
    void showClasses();
    void showFeatures(const ColumnSummary &column);
    void drawCharts();
    const ColumnSummary &column() const;

    std::shared_ptr<const TableSummary> m_summary;
    std::size_t m_column = 0;
    bool m_growing = false;
    QTabWidget *m_tabs;
    FigureTable *m_figures;
    FigureTable *m_frequent;
    FigureTable *m_classes;
    FigureTable *m_features;
    ChartView *m_distribution;
    ChartView *m_trace;
    QCheckBox *m_logarithmic;
};

} // namespace riffle
