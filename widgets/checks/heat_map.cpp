#include "widgets/checks/heat_map.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace riffle {

namespace {

constexpr int heatMapTitleHeight = 30;

QColor colourOfCorrelation(double value)
{
    return theme::tint(theme::series(value < 0), 0.03 + 0.7 * std::abs(value));
}

QString correlationText(double value)
{
    return std::isnan(value) ? QStringLiteral("–") : QLocale().toString(value, 'f', 2);
}

} // namespace

HeatMap::HeatMap()
{
    setAccessibleName(tr("Correlations"));
    setFont(theme::font(0.88));
}

void HeatMap::showCorrelations(Correlations correlations)
{
    m_correlations = std::move(correlations);
    m_nameWidth = 0;
    for (const QString &name : m_correlations.names)
        m_nameWidth = std::clamp(fontMetrics().horizontalAdvance(name) + 2, m_nameWidth, 100);
    update();
}

void HeatMap::markPair(const QString &across, const QString &down)
{
    m_marked =
        QPoint(int(m_correlations.names.indexOf(across)), int(m_correlations.names.indexOf(down)));
    update();
}

QRectF HeatMap::grid() const
{
    const double margin = m_nameWidth + 2 * theme::spacing;
    const double side =
        std::min({width() - margin - theme::spacing, height() - margin - heatMapTitleHeight,
                  72.0 * double(m_correlations.size())});
    return {(width() - side + margin - theme::spacing) / 2, heatMapTitleHeight, side, side};
}

QRectF HeatMap::squareAt(std::size_t across, std::size_t down) const
{
    const QRectF all = grid();
    const double side = all.width() / double(m_correlations.size());
    return {all.left() + double(across) * side, all.top() + double(down) * side, side, side};
}

std::optional<QPoint> HeatMap::squareUnder(QPointF position) const
{
    const QRectF all = grid();
    if (m_correlations.size() < 2 || !all.adjusted(0, 0, -0.01, -0.01).contains(position))
        return std::nullopt;
    const QPointF place = (position - all.topLeft()) / squareAt(0, 0).width();
    return QPoint(int(place.x()), int(place.y()));
}

void HeatMap::paintNames(QPainter &painter) const
{
    const auto step =
        std::size_t(std::ceil((fontMetrics().height() - 3) / squareAt(0, 0).height()));
    const QRectF beside(-m_nameWidth - 5, -10, m_nameWidth, 20);
    painter.setPen(theme::mutedText());
    for (std::size_t i = 0; i < m_correlations.size(); i += step) {
        const QString name = fontMetrics().elidedText(m_correlations.names[qsizetype(i)],
                                                      Qt::ElideRight, m_nameWidth);
        const QPointF middle = squareAt(i, i).center();
        painter.drawText(beside.translated(grid().left(), middle.y()),
                         Qt::AlignRight | Qt::AlignVCenter, name);
        painter.save();
        painter.translate(middle.x(), grid().bottom());
        painter.rotate(-90);
        painter.drawText(beside, Qt::AlignRight | Qt::AlignVCenter, name);
        painter.restore();
    }
}

void HeatMap::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (m_correlations.size() < 2) {
        painter.setPen(theme::mutedText());
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Correlations need two columns of numbers."));
        return;
    }
    paintNames(painter);
    const double side = squareAt(0, 0).width();
    const bool roomy = side > fontMetrics().horizontalAdvance(QStringLiteral("-0.00")) + 2;
    painter.setPen(palette().text().color());
    for (std::size_t down = 0; down < m_correlations.size(); ++down) {
        for (std::size_t across = 0; across < m_correlations.size(); ++across) {
            const double value = m_correlations.at(across, down);
            const QRectF square = squareAt(across, down).adjusted(0, 0, -(side > 9), -(side > 9));
            if (!std::isnan(value))
                painter.fillRect(square, colourOfCorrelation(value));
            if (roomy)
                painter.drawText(square, Qt::AlignCenter, correlationText(value));
        }
    }
    if (m_marked.x() >= 0 && m_marked.y() >= 0)
        painter.drawRect(squareAt(m_marked.x(), m_marked.y()).adjusted(0, 0, -1, -1));
    paintTitle(painter);
}

void HeatMap::paintTitle(QPainter &painter) const
{
    constexpr int scaleWidth = 90;
    constexpr int figureWidth = 28;
    const QFont bold = theme::font(1, QFont::DemiBold);
    const QString title = tr("Correlation");
    const int titleWidth = QFontMetrics(bold).horizontalAdvance(title) + theme::spacing;
    const int left = (width() - titleWidth - scaleWidth - 2 * figureWidth) / 2;
    const QRect scale(left + titleWidth + figureWidth, heatMapTitleHeight / 2 - 5, scaleWidth, 10);
    QLinearGradient colours(scale.topLeft(), scale.topRight());
    for (const double value : {-1, 0, 1})
        colours.setColorAt((value + 1) / 2, colourOfCorrelation(value));
    painter.fillRect(scale, colours);
    painter.drawText(scale.left() - figureWidth, 0, figureWidth, heatMapTitleHeight,
                     Qt::AlignCenter, QStringLiteral("−1"));
    painter.drawText(scale.right(), 0, figureWidth, heatMapTitleHeight, Qt::AlignCenter,
                     QStringLiteral("+1"));
    painter.setFont(bold);
    painter.drawText(left, 0, titleWidth, heatMapTitleHeight, Qt::AlignVCenter, title);
}

void HeatMap::mousePressEvent(QMouseEvent *event)
{
    if (const auto square = squareUnder(event->position()))
        emit pairChosen(m_correlations.names[square->x()], m_correlations.names[square->y()]);
}

bool HeatMap::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    QString text;
    if (const auto square = squareUnder(help->pos())) {
        text = plainToolTip(tr("%1 and %2: %3")
                                .arg(m_correlations.names[square->y()],
                                     m_correlations.names[square->x()],
                                     correlationText(m_correlations.at(square->x(), square->y()))));
    }
    QToolTip::showText(help->globalPos(), text, this);
    return true;
}

} // namespace riffle
