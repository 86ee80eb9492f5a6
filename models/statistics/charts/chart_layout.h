#pragma once

#include "statistics/charts/chart.h"

#include <QPointF>
#include <QSizeF>

namespace riffle {

struct Tick
{
    double share = 0; ///< How far along its side of the plot, from 0 to 1.
    QString text;
};

/// Where the parts of a chart go in a plot whose corners are (0, 0) at the bottom left and (1, 1).
class ChartLayout
{
public:
    /// `size` is about that of the whole chart in pixels, and decides how many ticks fit.
    /// The chart must outlive its layout.
    ChartLayout(const Chart &chart, QSizeF size);

    const Axis &bottomAxis() const { return m_chart.sideways ? m_chart.y : m_chart.x; }
    const Axis &leftAxis() const { return m_chart.sideways ? m_chart.x : m_chart.y; }
    /// Both in rising order.
    const std::vector<Tick> &bottomTicks() const { return m_bottomTicks; }
    const std::vector<Tick> &leftTicks() const { return m_leftTicks; }

    QPointF place(double x, double y) const;
    /// The points of a line or a cloud, or the upper edge of a band or of bars.
    QList<QPointF> upperEdge(const Series &series) const { return edge(series, &Mark::y); }
    QList<QPointF> lowerEdge(const Series &series) const { return edge(series, &Mark::base); }

private:
    struct Range
    {
        bool logarithmic = false;
        double low = std::numeric_limits<double>::infinity();
        double high = -std::numeric_limits<double>::infinity();

        void include(double value);
        void widen(double share, bool keepZero);
        void roundOut();
        double shareOf(double value) const;
    };

    static std::vector<Tick> ticksOf(const Axis &axis, const Range &range, double room,
                                     bool across);
    QList<QPointF> edge(const Series &series, double Mark::*height) const;

    const Chart &m_chart;
    Range m_x;
    Range m_y;
    std::vector<Tick> m_bottomTicks;
    std::vector<Tick> m_leftTicks;
};

} // namespace riffle
