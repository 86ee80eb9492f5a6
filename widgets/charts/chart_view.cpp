#include "widgets/charts/chart_view.h"

#include "core/error.h"
#include "storage/whole_file.h"
#include "widgets/charts/drawn_series.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "widgets/parts/file_dialogs.h"
#include "widgets/parts/theme.h"

#include <QBuffer>
#include <QCategoryAxis>
#include <QGraphicsLayout>
#include <QHelpEvent>
#include <QSvgGenerator>
#include <QToolTip>

namespace riffle {

namespace {

/// Qt Charts takes every text for markup.
QString chartText(const QString &text)
{
    return text.toHtmlEscaped();
}

void showTicks(QCategoryAxis &axis, const QString &title, const std::vector<Tick> &ticks)
{
    if (axis.titleText() != chartText(title)) {
        axis.setTitleText(chartText(title));
        axis.setTitleVisible(!title.isEmpty());
    }
    // The axis knows a tick by its label, so equal ones are told apart by spaces of no width.
    QStringList labels;
    for (const Tick &tick : ticks) {
        QString label = chartText(tick.text);
        while (labels.contains(label))
            label += QChar(0x200B);
        labels << label;
    }
    const auto isInPlace = [&, i = 0](const Tick &tick) mutable {
        return std::abs(axis.endValue(labels[i++]) - tick.share) < 1e-4;
    };
    if (labels == axis.categoriesLabels() && std::ranges::all_of(ticks, isInPlace))
        return;
    for (const QString &label : axis.categoriesLabels())
        axis.remove(label);
    axis.setStartValue(-1);
    for (qsizetype i = 0; i < labels.size(); ++i)
        axis.append(labels[i], ticks[std::size_t(i)].share);
}

} // namespace

ChartView::ChartView(QWidget *parent)
    : QChartView(parent)
    , m_bottom(new QCategoryAxis)
    , m_left(new QCategoryAxis)
    , m_save(iconButton(QStringLiteral("save"), tr("Save chart…")))
{
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);

    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({6, 4, 14, 2});
    chart()->setBackgroundVisible(false);
    chart()->legend()->setAlignment(Qt::AlignBottom);
    chart()->legend()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->addAxis(m_bottom, Qt::AlignBottom);
    chart()->addAxis(m_left, Qt::AlignLeft);
    for (QCategoryAxis *axis : {m_bottom, m_left}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
    }
    m_fitDue.setSingleShot(true);
    m_fitDue.setInterval(40);
    connect(&m_fitDue, &QTimer::timeout, this, &ChartView::fitChart);
    m_save->setParent(this);
    connect(m_save, &QToolButton::clicked, this, &ChartView::save);
    applyTheme();
}

void ChartView::showChart(Chart chart)
{
    const bool alike = std::ranges::equal(chart.series, m_shown.series, looksAlike);
    const bool wasEmpty = m_shown.isEmpty();
    const bool retitled = chart.title != m_shown.title || wasEmpty != chart.isEmpty();
    m_shown = std::move(chart);
    if (retitled)
        placeTitle();
    setRenderHint(QPainter::Antialiasing, !m_shown.growing);
    if (wasEmpty || m_shown.isEmpty() || !m_shown.growing)
        viewport()->update();
    if (!alike)
        makeSeries();
    placeSeries();
    setAccessibleName(m_shown.title);
}

void ChartView::setPlaceholder(const QString &text)
{
    if (std::exchange(m_placeholder, text) != text)
        viewport()->update();
}

void ChartView::applyTheme()
{
    setBackgroundBrush(palette().base());
    chart()->setTitleBrush(palette().text());
    chart()->setTitleFont(theme::font(1, QFont::DemiBold));
    chart()->legend()->setLabelColor(palette().text().color());
    chart()->legend()->setFont(theme::font(0.9));
    for (QCategoryAxis *axis : {m_bottom, m_left}) {
        axis->setLabelsColor(theme::mutedText());
        axis->setLabelsFont(theme::font(0.88));
        axis->setTitleBrush(theme::mutedText());
        axis->setTitleFont(theme::font(0.88));
        axis->setLinePenColor(theme::rule());
        axis->setGridLineColor(theme::rule());
    }
    makeSeries();
    placeSeries();
}

void ChartView::makeSeries()
{
    chart()->removeAllSeries();
    m_series.clear();
    for (const Series &series : m_shown.series) {
        QAbstractSeries *drawn = m_series.emplace_back(drawnSeries(series));
        drawn->setName(chartText(series.name));
        chart()->addSeries(drawn);
        drawn->attachAxis(m_bottom);
        drawn->attachAxis(m_left);
    }
    m_bottom->setRange(0, 1);
    m_left->setRange(0, 1);
}

void ChartView::placeTitle()
{
    const int room = width() - 2 * m_save->sizeHint().width();
    const QString whole = m_shown.isEmpty() ? QString() : m_shown.title;
    chart()->setTitle(
        chartText(QFontMetrics(chart()->titleFont()).elidedText(whole, Qt::ElideRight, room)));
}

void ChartView::placeSeries()
{
    const bool empty = m_shown.isEmpty();
    if (chart()->legend()->isVisible() != (m_shown.legend && !empty))
        chart()->legend()->setVisible(m_shown.legend && !empty);
    m_save->setVisible(!empty);
    m_bottom->setVisible(!empty);
    m_left->setVisible(!empty);

    const ChartLayout &layout = m_layout.emplace(m_shown, size());
    showTicks(*m_bottom, layout.bottomAxis().title, layout.bottomTicks());
    showTicks(*m_left, layout.leftAxis().title, layout.leftTicks());
    m_bottom->setGridLineVisible(m_shown.sideways);
    m_left->setGridLineVisible(!m_shown.sideways);
    const double slack = m_shown.growing ? 0.25 / std::max(width(), height()) : 0;
    for (std::size_t i = 0; i < m_series.size(); ++i)
        placeDrawn(*m_series[i], m_shown.series[i], layout, slack);
    chart()->layout()->activate(); // Left for later, new ticks would have it painted twice.
}

QPointF ChartView::pixelOf(QPointF place) const
{
    const QRectF plot = chart()->plotArea();
    return {plot.left() + place.x() * plot.width(), plot.bottom() - place.y() * plot.height()};
}

/// Qt Charts makes an item of every point, which is too slow for thousands of them.
void ChartView::drawForeground(QPainter *painter, const QRectF &)
{
    painter->save();
    if (m_shown.isEmpty()) {
        painter->setPen(theme::mutedText());
        painter->drawText(sceneRect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                          m_placeholder);
    }
    painter->setPen(Qt::NoPen);
    for (const Series &series : m_shown.series) {
        if (series.kind != Series::Kind::Points)
            continue;
        QColor colour = theme::series(series.colour);
        colour.setAlphaF(0.55F);
        painter->setBrush(colour);
        for (const QPointF &place : m_layout->upperEdge(series))
            painter->drawEllipse(pixelOf(place), 2.2, 2.2);
    }
    painter->restore();
}

const Mark *ChartView::markNear(const Series &series, QPointF pixel) const
{
    const bool points = series.kind == Series::Kind::Points;
    const double middle = series.kind == Series::Kind::Bars ? series.width / 2 : 0;
    const auto distance = [&](const Mark &mark) {
        const QPointF gap = pixelOf(m_layout->place(mark.x + middle, mark.y)) - pixel;
        const double length =
            points ? gap.manhattanLength() : std::abs(m_shown.sideways ? gap.y() : gap.x());
        return std::isnan(length) ? qInf() : length;
    };
    const auto mark = std::ranges::min_element(series.marks, {}, distance);
    return mark == series.marks.end() || (points && distance(*mark) > 8) ? nullptr : &*mark;
}

void ChartView::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton || !chart()->plotArea().contains(event->position())
        || m_shown.series.size() != 1 || m_shown.series[0].kind != Series::Kind::Bars)
        return;
    if (const Mark *bar = markNear(m_shown.series[0], event->position()))
        emit barClicked(std::size_t(bar - m_shown.series[0].marks.data()));
}

QString ChartView::describeMarksAt(QPointF pixel) const
{
    QString heading;
    QStringList lines;
    for (const Series &series : m_shown.series) {
        const Mark *mark = markNear(series, pixel);
        if (!mark)
            continue;
        const bool bars = series.kind == Series::Kind::Bars;

        const Axis &x = m_shown.x;
        const Axis &y = m_shown.y;
        const bool isRange =
            bars && x.names.isEmpty() && (x.type == Type::Real || series.width > 1);
        heading = isRange ? tr("%1 to under %2")
                                .arg(x.textOf(mark->x, series.width),
                                     x.textOf(mark->x + series.width, series.width))
                          : x.textOf(mark->x + (bars ? series.width / 2 : 0));
        const QString value = series.kind == Series::Kind::Band
                                  ? tr("%1 to %2").arg(y.textOf(mark->base), y.textOf(mark->y))
                                  : y.textOf(mark->y - mark->base);
        lines << (series.name.isEmpty() ? value : series.name + QStringLiteral(": ") + value);
        if (series.kind == Series::Kind::Points)
            break;
    }
    if (!m_shown.x.title.isEmpty())
        heading = m_shown.x.title + QStringLiteral(": ") + heading;
    return lines.isEmpty() ? QString() : heading + u'\n' + lines.join(u'\n');
}

bool ChartView::viewportEvent(QEvent *event)
{
    m_painted |= event->type() == QEvent::Paint;
    if (event->type() != QEvent::ToolTip)
        return QChartView::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const QString text =
        chart()->plotArea().contains(help->pos()) ? describeMarksAt(help->pos()) : QString();
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), this);
    return true;
}

void ChartView::changeEvent(QEvent *event)
{
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        applyTheme();
}

/// A new size takes long to lay out, and one change of the window often brings several.
void ChartView::resizeEvent(QResizeEvent *event)
{
    QGraphicsView::resizeEvent(event); // NOLINT(bugprone-parent-virtual-call)
    m_save->setGeometry({QPoint(width() - m_save->sizeHint().width() - 2, 2), m_save->sizeHint()});
    if (!m_painted)
        fitChart();
    else if (!m_fitDue.isActive())
        m_fitDue.start();
}

void ChartView::fitChart()
{
    QResizeEvent event(size(), size());
    QChartView::resizeEvent(&event);
    placeTitle();
    placeSeries();
}

QByteArray ChartView::asPng()
{
    QImage image(2 * size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(palette().base().color());
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    render(&painter);
    painter.end();
    QBuffer png;
    image.save(&png, "PNG");
    return png.data();
}

QByteArray ChartView::asSvg()
{
    QBuffer svg;
    QSvgGenerator generator;
    generator.setOutputDevice(&svg);
    generator.setSize(size());
    generator.setViewBox(rect());
    generator.setResolution(logicalDpiX());
    generator.setTitle(m_shown.title.toHtmlEscaped());
    generator.setDescription({});
    QPainter painter(&generator);
    painter.setRenderHint(QPainter::Antialiasing);
    render(&painter);
    painter.end();
    return svg.data();
}

void ChartView::save()
{
    const QString path = askSavePath(this, tr("Save Chart"), m_shown.title,
                                     {{tr("PNG image"), "png"}, {tr("SVG drawing"), "svg"}});
    if (path.isEmpty())
        return;
    auto write = [path,
                  bytes = path.endsWith(u".svg", Qt::CaseInsensitive) ? asSvg() : asPng()](Job &) {
        writeWhole(path, bytes);
        return Delivery();
    };
    m_saving.start(
        std::move(write),
        {.failed = [this](const Error &error) { showProblem(tr("Save Chart"), error, this); }}, 1);
}

} // namespace riffle
