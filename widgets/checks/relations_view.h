#pragma once

#include "checks/check.h"

#include <QWidget>

namespace riffle {

class ChartView;
class ColumnChoice;
class HeatMap;

/// The correlation heat map, and a scatter plot of any two columns.
class RelationsView : public QWidget
{
    Q_OBJECT

public:
    RelationsView();

    /// Starts with the closest pair that is more than a line, unless the last is still there.
    void showReport(std::shared_ptr<const CheckReport> report);

private:
    void choosePair(const QString &x, const QString &y);
    void plot();

    std::shared_ptr<const CheckReport> m_report;
    QStringList m_plottable;
    HeatMap *m_heatMap;
    ColumnChoice *m_x;
    ColumnChoice *m_y;
    ColumnChoice *m_colour;
    ChartView *m_scatter;
};

} // namespace riffle
