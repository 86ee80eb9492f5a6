#include "checks/report/chart_svg.h"

#include "core/wording.h"
#include "statistics/charts/chart_layout.h"

#include <QRectF>

#include <cmath>

namespace riffle {

namespace {

constexpr double svgCharacterWidth = 6.4;

QString coordinate(double value)
{
    return QString::number(value, 'f', 1);
}

QString svgText(QPointF at, const char *anchor, const QString &text, const QString &more = {})
{
    return QStringLiteral("<text x='%1' y='%2' text-anchor='%3'%4>%5</text>")
        .arg(coordinate(at.x()), coordinate(at.y()), QLatin1String(anchor), more, markupSafe(text));
}

QString turned(double degrees, QPointF around)
{
    return QStringLiteral(" transform='rotate(%1 %2 %3)'")
        .arg(coordinate(degrees), coordinate(around.x()), coordinate(around.y()));
}

QString svgDocument(double width, double height, const QString &title, const QString &body)
{
    return QStringLiteral(
               "<svg viewBox='0 0 %1 %2' width='%1' role='img'><title>%3</title>%4</svg>")
        .arg(coordinate(width), coordinate(height), markupSafe(title), body);
}

class ChartDrawing
{
public:
    ChartDrawing(const Chart &chart, QSizeF size)
        : m_chart(chart)
        , m_layout(chart, size)
    {
        qsizetype longest = 0;
        for (const Tick &tick : m_layout.leftTicks())
            longest = std::max(longest, tick.text.size());
        m_plot = QRectF(QPointF(28 + double(longest) * svgCharacterWidth, 28),
                        QPointF(size.width() - 24, size.height() - 40));
    }

    QString axes() const
    {
        QString svg;
        const auto addRule = [&](QPointF from, QPointF to) {
            svg +=
                QStringLiteral("<polyline class='rule' points='%1'/>").arg(pointList({from, to}));
        };
        for (const auto &[share, text] : m_layout.leftTicks()) {
            svg += svgText(pixel({0, share}) + QPointF(-6, 4), "end", text);
            if (!m_chart.sideways)
                addRule({0, share}, {1, share});
        }
        for (const auto &[share, text] : m_layout.bottomTicks()) {
            svg += svgText(pixel({share, 0}) + QPointF(0, 16), "middle", text);
            if (m_chart.sideways)
                addRule({share, 0}, {share, 1});
        }
        const QPointF side(12, m_plot.center().y());
        return svg
               + svgText(pixel({0.5, 0}) + QPointF(0, 33), "middle", m_layout.bottomAxis().title)
               + svgText(side, "middle", m_layout.leftAxis().title, turned(-90, side));
    }

    QString marks(const Series &series) const
    {
        QList<QPointF> points = m_layout.upperEdge(series);
        const QString colour = QString::number(series.colour % 8);
        if (series.kind == Series::Kind::Line)
            return QStringLiteral("<polyline class='line c%1' points='%2'/>")
                .arg(colour, pointList(points));
        if (series.kind == Series::Kind::Points) {
            QString path;
            for (const QPointF &point : points)
                path += u'M' + pointList({point}) + QStringLiteral("h0");
            return QStringLiteral("<path class='points c%1' d='%2'/>").arg(colour, path);
        }
        const QList<QPointF> lower = m_layout.lowerEdge(series);
        std::copy(lower.rbegin(), lower.rend(), std::back_inserter(points));
        return QStringLiteral("<polygon class='%1 c%2' points='%3'/>")
            .arg(QLatin1String(series.kind == Series::Kind::Band ? "band" : "bars"), colour,
                 pointList(points));
    }

private:
    QPointF pixel(QPointF place) const
    {
        return {m_plot.left() + place.x() * m_plot.width(),
                m_plot.bottom() - place.y() * m_plot.height()};
    }

    QString pointList(const QList<QPointF> &places) const
    {
        QStringList list;
        for (const QPointF &place : places)
            list << coordinate(pixel(place).x()) + u',' + coordinate(pixel(place).y());
        return list.join(u' ');
    }

    const Chart &m_chart;
    ChartLayout m_layout;
    QRectF m_plot;
};

} // namespace

QString markupSafe(const QString &text)
{
    QString safe = text.toHtmlEscaped().replace(u'\'', QLatin1String("&#39;"));
    for (QChar &character : safe) {
        if (character < u' ' && character != u'\n' && character != u'\t')
            character = QChar::ReplacementCharacter;
    }
    return safe;
}

QString chartAsSvg(const Chart &chart, int width, int height)
{
    const ChartDrawing drawing(chart, QSizeF(width, height));
    QString body =
        svgText({width / 2.0, 15}, "middle", shortened(chart.title, width / 7), " class='title'")
        + drawing.axes();
    QPointF key(30, height + 10);
    for (const Series &series : chart.series) {
        body += drawing.marks(series);
        if (!chart.legend)
            continue;
        const QString name = shortened(series.name, 30);
        const double room = 28 + double(name.size()) * svgCharacterWidth;
        if (key.x() + room > width)
            key = {30, key.y() + 16};
        body += QStringLiteral("<circle class='bars c%1' cx='%2' cy='%3' r='5'/>")
                    .arg(QString::number(series.colour % 8), coordinate(key.x()),
                         coordinate(key.y() - 4))
                + svgText(key + QPointF(9, 0), "start", name);
        key.rx() += room;
    }
    return svgDocument(width, chart.legend ? key.y() + 8 : height, chart.title, body);
}

QString heatMapAsSvg(const Correlations &correlations)
{
    constexpr qsizetype longestName = 18;
    const qsizetype longest = std::ranges::max(correlations.names, {}, &QString::size).size();
    const double margin = 20 + double(std::min(longest, longestName)) * svgCharacterWidth;
    const double cell = std::clamp(900 / double(correlations.size()), 12.0, 48.0);
    const auto middleOf = [&](std::size_t index) { return margin + (double(index) + 0.5) * cell; };
    QString body;
    for (std::size_t a = 0; a < correlations.size(); ++a) {
        const QString &name = correlations.names[qsizetype(a)];
        const QPointF top(middleOf(a) + 4, margin - 6);
        body += svgText({margin - 6, middleOf(a) + 4}, "end", shortened(name, longestName))
                + svgText(top, "start", shortened(name, longestName), turned(-90, top));
        for (std::size_t b = 0; b < correlations.size(); ++b) {
            const double value = correlations.at(a, b);
            if (std::isnan(value))
                continue;
            // Adding zero turns -0 into 0.
            const QString figure = QString::number(std::round(value * 100) / 100 + 0.0, 'f', 2);
            body += QStringLiteral("<rect class='c%1' x='%2' y='%3' width='%4' height='%4' "
                                   "fill-opacity='%5'><title>%6</title></rect>")
                        .arg(QString::number(value < 0), coordinate(middleOf(b) - cell / 2),
                             coordinate(middleOf(a) - cell / 2), coordinate(cell - 1),
                             QString::number(0.04 + 0.7 * std::abs(value), 'f', 2),
                             markupSafe(QStringLiteral("%1, %2: %3")
                                            .arg(name, correlations.names[qsizetype(b)], figure)));
            if (cell >= 34)
                body +=
                    svgText({middleOf(b), middleOf(a) + 4}, "middle", figure, " class='figure'");
        }
    }
    const double side = middleOf(correlations.size());
    return svgDocument(side, side, {}, body);
}

} // namespace riffle
