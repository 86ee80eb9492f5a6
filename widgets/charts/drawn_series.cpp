#include "widgets/charts/drawn_series.h"

#include "widgets/parts/theme.h"

#include <QAreaSeries>
#include <QLineSeries>

#include <span>

namespace riffle {

namespace {

/// Qt fills a shape by way of an unbalanced tree of its edges, which bars in rising order turn into
/// a list. They enclose the same in any order, so each stretch starts with its middle bar.
void appendMiddleFirst(std::span<const QPointF> bars, QList<QPointF> &mixed)
{
    constexpr std::size_t corners = 4;
    if (bars.empty())
        return;
    const std::size_t middle = bars.size() / corners / 2 * corners;
    std::ranges::copy(bars.subspan(middle, corners), std::back_inserter(mixed));
    appendMiddleFirst(bars.first(middle), mixed);
    appendMiddleFirst(bars.subspan(middle + corners), mixed);
}

QList<QPointF> quickToFill(const Series &series, const QList<QPointF> &edge)
{
    if (series.kind != Series::Kind::Bars)
        return edge;
    QList<QPointF> mixed;
    appendMiddleFirst({edge.constData(), std::size_t(edge.size())}, mixed);
    return mixed;
}

void movePoints(QLineSeries &line, const QList<QPointF> &points, double slack)
{
    const auto staysPut = [slack](QPointF from, QPointF to) {
        return (to - from).manhattanLength() <= slack;
    };
    if (!std::ranges::equal(line.points(), points, staysPut))
        line.replace(points);
}

} // namespace

QAbstractSeries *drawnSeries(const Series &series)
{
    const QColor colour = theme::series(series.colour);
    if (series.kind == Series::Kind::Line || series.kind == Series::Kind::Points) {
        auto *line = new QLineSeries;
        line->setPen(QPen(colour, 2, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        return line;
    }
    auto *area = new QAreaSeries;
    area->setUpperSeries(new QLineSeries(area));
    area->setLowerSeries(new QLineSeries(area));
    area->setPen(QPen(Qt::NoPen));
    // Opaque, for the reason that FlatStyle gives.
    area->setBrush(theme::tint(colour, series.kind == Series::Kind::Band ? 0.18 : 0.88));
    return area;
}

bool looksAlike(const Series &a, const Series &b)
{
    return a.kind == b.kind && a.name == b.name && a.colour == b.colour;
}

void placeDrawn(QAbstractSeries &drawn, const Series &series, const ChartLayout &layout,
                double slack)
{
    if (auto *area = qobject_cast<QAreaSeries *>(&drawn)) {
        movePoints(*area->lowerSeries(), quickToFill(series, layout.lowerEdge(series)), slack);
        movePoints(*area->upperSeries(), quickToFill(series, layout.upperEdge(series)), slack);
    } else if (series.kind == Series::Kind::Line) {
        movePoints(static_cast<QLineSeries &>(drawn), layout.upperEdge(series), slack);
    }
}

} // namespace riffle
