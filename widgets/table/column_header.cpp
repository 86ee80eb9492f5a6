#include "widgets/table/column_header.h"

#include "core/wording.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"
#include "workspace/table/outline.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace riffle {

namespace {

constexpr int headerPadding = 8;
constexpr int barsHeight = 22;
constexpr int starSize = 12;

QFont nameFont()
{
    return theme::font(1, QFont::DemiBold);
}

QFont detailFont()
{
    return theme::font(0.88);
}

/// Never rounds a few missing cells to none, or a few present ones away.
QString missingText(const Totals &totals)
{
    const double percent = 100 * totals.missingShare();
    const int rounded = std::min(int(std::lround(percent)), totals.count > 0 ? 99 : 100);
    return ColumnHeader::tr("%1% missing")
        .arg(percent > 0 && percent < 1 ? QStringLiteral("<1") : QString::number(rounded));
}

} // namespace

ColumnHeader::ColumnHeader(const Dataset &dataset, QWidget *parent)
    : QHeaderView(Qt::Horizontal, parent)
    , m_dataset(dataset)
{
    setSectionsClickable(true);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setMinimumSectionSize(48);
    setMouseTracking(true);
    connect(&dataset, &Dataset::summaryChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&dataset, &Dataset::labelChanged, viewport(), qOverload<>(&QWidget::update));
}

QSize ColumnHeader::sizeHint() const
{
    return {0, QFontMetrics(nameFont()).height() + 2 * QFontMetrics(detailFont()).height()
                   + barsHeight + 2 * headerPadding};
}

int ColumnHeader::widthFor(int column) const
{
    const QString name = model()->headerData(column, Qt::Horizontal).toString();
    return 2 * headerPadding + 2
           + std::max(QFontMetrics(nameFont()).horizontalAdvance(name) + starSize + 2,
                      QFontMetrics(detailFont()).horizontalAdvance(tr("%1% missing").arg(100)));
}

QRect ColumnHeader::barsArea(int column) const
{
    return {sectionViewportPosition(column) + headerPadding, height() - barsHeight - 6,
            sectionSize(column) - 2 * headerPadding - 1, barsHeight};
}

void ColumnHeader::paintSection(QPainter *painter, const QRect &rect, int column) const
{
    painter->fillRect(rect, theme::tint(palette().color(QPalette::Text), 0.035));
    painter->fillRect(QRect(rect.topRight(), rect.bottomRight()), theme::rule());
    painter->fillRect(QRect(rect.bottomLeft(), rect.bottomRight()), theme::rule());

    QRect free = rect.adjusted(headerPadding, headerPadding - 2, -headerPadding, 0);
    const auto writeLine = [&](const QString &text, const QFont &font, const QColor &colour) {
        const QFontMetrics metrics(font);
        painter->setFont(font);
        painter->setPen(colour);
        painter->drawText(free, Qt::AlignTop | Qt::TextSingleLine,
                          metrics.elidedText(text, Qt::ElideRight, free.width()));
        free.adjust(0, metrics.height(), 0, 0);
    };
    const QString name = model()->headerData(column, Qt::Horizontal).toString();
    if (name == m_dataset.label()) {
        theme::icon("star", theme::warning)
            .paint(painter, free.right() - starSize, free.top() + 1, starSize, starSize);
        free.adjust(0, 0, -starSize, 0);
    }
    writeLine(name, nameFont(), palette().color(QPalette::Text));
    free.setRight(rect.right() - headerPadding);
    writeLine(typeOf(column), detailFont(), theme::mutedText());
    if (const ColumnSummary *summary = summaryOf(column)) {
        writeLine(missingText(summary->totals), detailFont(),
                  summary->totals.missing > 0 ? theme::warning() : theme::mutedText());
        paintBars(*painter, column);
    }
}

bool ColumnHeader::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Leave && !m_dragging)
        mark(std::nullopt);
    if (event->type() != QEvent::ToolTip)
        return QHeaderView::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const QString tip = toolTipAt(help->pos());
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainToolTip(tip), this);
    return true;
}

void ColumnHeader::mousePressEvent(QMouseEvent *event)
{
    mark(barsAt(event->pos()));
    m_dragging = m_marked && event->button() == Qt::LeftButton;
    if (!m_dragging)
        QHeaderView::mousePressEvent(event);
}

void ColumnHeader::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_dragging) {
        QHeaderView::mouseMoveEvent(event);
        mark(event->buttons() ? std::nullopt : barsAt(event->pos()));
    } else if (const int column = m_marked->column;
               summaryOf(column) && !summaryOf(column)->histogram.counts.empty()) {
        mark(Bars{column, m_marked->anchor, barAt(column, event->pos().x())});
    }
}

void ColumnHeader::mouseReleaseEvent(QMouseEvent *event)
{
    if (!std::exchange(m_dragging, false))
        return QHeaderView::mouseReleaseEvent(event);
    const Bars bars = *m_marked;
    mark(std::nullopt);
    if (const ColumnSummary *summary = summaryOf(bars.column)) {
        if (const auto step = filterForBars(*summary, bars.begin(), bars.end()))
            emit stepRequested(*step);
    }
}

const ColumnSummary *ColumnHeader::summaryOf(int column) const
{
    const auto &columns = m_dataset.summary()->columns;
    return std::size_t(column) < columns.size() ? &columns[std::size_t(column)] : nullptr;
}

QString ColumnHeader::typeOf(int column) const
{
    const Schema &schema = *m_dataset.schema();
    if (std::size_t(column) >= schema.size())
        return {};
    const Field &field = schema[std::size_t(column)];
    QStringList shape;
    for (const std::size_t size : field.shape)
        shape << grouped(size);
    const ColumnSummary *summary = summaryOf(column);
    const QString type = field.sparse ? tr("sparse") //
                                      : typeName(summary ? summary->type : field.type);
    return shape.isEmpty() ? type : type + u' ' + shape.join(u'×');
}

int ColumnHeader::barAt(int column, int x) const
{
    const QRect area = barsArea(column);
    const int count = int(summaryOf(column)->outline().size());
    return std::clamp((x - area.left()) * count / area.width(), 0, std::max(count - 1, 0));
}

std::optional<ColumnHeader::Bars> ColumnHeader::barsAt(QPoint point) const
{
    const int column = logicalIndexAt(point);
    if (!summaryOf(column) || !barsArea(column).contains(point))
        return std::nullopt;
    const int bar = barAt(column, point.x());
    const Bars bars{column, bar, bar};
    if (!filterForBars(*summaryOf(column), bars.begin(), bars.end()))
        return std::nullopt;
    return bars;
}

void ColumnHeader::mark(std::optional<Bars> bars)
{
    if (!m_marked && !bars)
        return;
    m_marked = bars;
    if (bars)
        viewport()->setCursor(Qt::PointingHandCursor);
    else
        viewport()->unsetCursor();
    viewport()->update();
}

void ColumnHeader::paintBars(QPainter &painter, int column) const
{
    const std::vector<double> heights = summaryOf(column)->outline();
    if (heights.empty())
        return;
    const QRectF area = barsArea(column);
    const double tallest = std::ranges::max(heights);
    const double pitch = area.width() / double(heights.size());
    const auto edge = [&](std::size_t bar) {
        return std::round(area.left() + double(bar) * pitch);
    };
    const bool anyMarked = m_marked && m_marked->column == column;
    for (std::size_t bar = 0; bar < heights.size(); ++bar) {
        if (heights[bar] <= 0)
            continue;
        const bool marked = anyMarked && bar >= m_marked->begin() && bar < m_marked->end();
        const double height = std::ceil(area.height() * heights[bar] / tallest);
        const double width = std::max(1.0, edge(bar + 1) - edge(bar) - (pitch >= 4 ? 1 : 0));
        painter.fillRect(QRectF(edge(bar), area.bottom() - height, width, height),
                         theme::tint(theme::accent(), marked ? 1 : (anyMarked ? 0.35 : 0.7)));
    }
}

QString ColumnHeader::toolTipAt(QPoint point) const
{
    const int column = logicalIndexAt(point);
    const ColumnSummary *summary = summaryOf(column);
    if (!summary)
        return model()->headerData(column, Qt::Horizontal).toString();
    if (const auto bars = barsAt(point))
        return describeBar(*summary, bars->begin()) + u'\n' + tr("Click to keep only these rows.");
    const QString figures = tr("%1 (%2)\n%3 values, %4 missing")
                                .arg(summary->name, typeOf(column), grouped(summary->totals.count),
                                     grouped(summary->totals.missing));
    return m_dataset.summary()->complete ? figures : tr("%1 so far").arg(figures);
}

} // namespace riffle
