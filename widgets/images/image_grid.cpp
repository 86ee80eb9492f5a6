#include "widgets/images/image_grid.h"

#include "core/wording.h"
#include "widgets/images/drawing.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace riffle {

namespace {

constexpr int cellPadding = 4;
constexpr double captionScale = 0.85;

} // namespace

ImageGrid::ImageGrid(ImageBrowser &browser)
    : m_browser(browser)
{
    setAccessibleName(tr("Images"));
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFont(theme::font(captionScale));
    connect(&browser, &ImageBrowser::reset, this, &ImageGrid::startOver);
    connect(&browser, &ImageBrowser::countChanged, this, [this] { scrollTo(m_top); });
    connect(&browser.thumbnails(), &Thumbnails::arrived, viewport(), qOverload<>(&QWidget::update));
}

void ImageGrid::setSide(int side)
{
    const Span seen = inSight();
    m_side = side;
    m_captions.clear();
    layOut(seen.from);
}

void ImageGrid::setColourMap(const ColourMap &map)
{
    m_map = map;
    viewport()->update();
}

void ImageGrid::startOver()
{
    m_selection = {};
    m_current.reset();
    m_anchor = 0;
    m_captions.clear();
    layOut(0);
    emit selectionChanged();
}

QSize ImageGrid::cellSize() const
{
    return {m_side + 2 * cellPadding, m_side + 2 * cellPadding + fontMetrics().height()};
}

std::int64_t ImageGrid::lastTop() const
{
    const std::int64_t lines = (std::int64_t(m_browser.count()) + m_columns - 1) / m_columns;
    return std::max<std::int64_t>(0, lines * cellSize().height() - viewport()->height());
}

std::int64_t ImageGrid::pixelsPerBarStep() const
{
    return lastTop() / (1 << 30) + 1;
}

Span ImageGrid::inSight() const
{
    const auto firstOfLineAt = [this](std::int64_t y) {
        return std::min(m_browser.count(), std::uint64_t(y / cellSize().height() * m_columns));
    };
    return {firstOfLineAt(m_top),
            firstOfLineAt(m_top + viewport()->height() + cellSize().height() - 1)};
}

QRect ImageGrid::cellOf(std::uint64_t position) const
{
    const auto [line, column] = std::div(std::int64_t(position), m_columns);
    const std::int64_t middle = (2 * column + 1) * viewport()->width() / (2 * m_columns);
    return {QPoint(int(middle) - cellSize().width() / 2, int(line * cellSize().height() - m_top)),
            cellSize()};
}

std::optional<std::uint64_t> ImageGrid::positionAt(QPoint point) const
{
    const auto position = std::uint64_t((m_top + point.y()) / cellSize().height() * m_columns
                                        + point.x() * m_columns / std::max(1, viewport()->width()));
    return position < m_browser.count() ? std::optional(position) : std::nullopt;
}

void ImageGrid::layOut(std::uint64_t firstInSight)
{
    m_columns = std::max(1, viewport()->width() / cellSize().width());
    scrollTo(std::int64_t(firstInSight) / m_columns * cellSize().height());
}

void ImageGrid::scrollTo(std::int64_t top)
{
    m_top = std::clamp<std::int64_t>(top, 0, lastTop());
    const auto steps = [step = pixelsPerBarStep()](std::int64_t pixels) {
        return int((pixels + step - 1) / step);
    };
    m_movingBar = true;
    verticalScrollBar()->setRange(0, steps(lastTop()));
    verticalScrollBar()->setPageStep(steps(viewport()->height()));
    verticalScrollBar()->setSingleStep(steps(cellSize().height() / 2));
    verticalScrollBar()->setValue(steps(m_top));
    m_movingBar = false;
    m_browser.thumbnails().want(inSight(), m_browser.count());
    viewport()->update();
}

void ImageGrid::scrollContentsBy(int, int)
{
    if (!m_movingBar)
        scrollTo(verticalScrollBar()->value() * pixelsPerBarStep());
}

void ImageGrid::pick(std::uint64_t position, Qt::KeyboardModifiers modifiers)
{
    if (position >= m_browser.count())
        return;
    if (!modifiers.testFlag(Qt::ControlModifier))
        m_selection = {};
    if (!modifiers.testFlag(Qt::ShiftModifier))
        m_anchor = position;
    const Span span{std::min(m_anchor, position), std::max(m_anchor, position) + 1};
    if (modifiers == Qt::ControlModifier && m_selection.has(position))
        m_selection.remove(span);
    else
        m_selection.add(span);
    m_current = position;

    reveal(position);
    emit selectionChanged();
    emit picked(position);
}

void ImageGrid::reveal(std::uint64_t position)
{
    const std::int64_t above = std::int64_t(position) / m_columns * cellSize().height();
    scrollTo(std::min(above, std::max(m_top, above + cellSize().height() - viewport()->height())));
    m_revealedAt = m_top;
}

void ImageGrid::paintEvent(QPaintEvent *)
{
    QPainter painter(viewport());
    if (m_browser.count() == 0) {
        painter.setPen(theme::mutedText());
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No images yet"));
    }
    const Span seen = inSight();
    for (std::uint64_t position = seen.from; position < seen.until; ++position)
        drawCell(painter, position);
}

void ImageGrid::drawCell(QPainter &painter, std::uint64_t position)
{
    const QRect cell = cellOf(position);
    const bool selected = m_selection.has(position);
    if (selected)
        painter.fillRect(cell, theme::tint(theme::accent(), 0.35));
    if (position == m_current) {
        painter.setPen(theme::accent());
        painter.drawRect(cell.adjusted(0, 0, -1, -1));
    }
    const QRect room(cell.topLeft() + QPoint(cellPadding, cellPadding), QSize(m_side, m_side));
    const Thumbnail *thumbnail = m_browser.thumbnails().at(position);
    if (!thumbnail)
        return painter.fillRect(room, theme::rule());
    drawFitted(painter, thumbnail->picture, m_map, room);
    const QStaticText &caption = captionOf(*thumbnail);
    painter.setPen(palette().color(QPalette::Text));
    painter.drawStaticText(room.center().x() + 1 - int(caption.size().width() / 2),
                           room.bottom() + 2, caption);
}

const QStaticText &ImageGrid::captionOf(const Thumbnail &thumbnail)
{
    constexpr qsizetype mostKept = 4096;
    const ImageSet &set = *m_browser.images();
    const QString text = set.label ? set.nameOf(thumbnail.label) : grouped(thumbnail.row);
    if (m_captions.size() > mostKept)
        m_captions.clear();
    const auto known = m_captions.find(text);
    if (known != m_captions.end())
        return *known;
    QStaticText caption(
        fontMetrics().elidedText(text.left(100).simplified(), Qt::ElideRight, cellSize().width()));
    caption.setTextFormat(Qt::PlainText);
    caption.prepare({}, font());
    return *m_captions.insert(text, caption);
}

void ImageGrid::resizeEvent(QResizeEvent *event)
{
    QAbstractScrollArea::resizeEvent(event);
    // The image that was picked stays in sight, unless the user has scrolled on since.
    const bool keepsCurrent = m_current && m_top == m_revealedAt;
    layOut(inSight().from);
    if (keepsCurrent)
        reveal(*m_current);
}

void ImageGrid::changeEvent(QEvent *event)
{
    QAbstractScrollArea::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        m_captions.clear();
}

void ImageGrid::wheelEvent(QWheelEvent *event)
{
    const int eighths = event->angleDelta().y();
    if (event->modifiers().testFlag(Qt::ControlModifier))
        emit zoomRequested((eighths > 0) - (eighths < 0));
    else
        scrollTo(m_top - (event->pixelDelta().isNull() ? eighths : event->pixelDelta().y()));
}

void ImageGrid::keyPressEvent(QKeyEvent *event)
{
    const auto count = std::int64_t(m_browser.count());
    const std::int64_t page = std::max(1, viewport()->height() / cellSize().height()) * m_columns;
    const QHash<int, std::int64_t> moves{{Qt::Key_Left, -1},       {Qt::Key_Right, 1},
                                         {Qt::Key_Up, -m_columns}, {Qt::Key_Down, m_columns},
                                         {Qt::Key_PageUp, -page},  {Qt::Key_PageDown, page},
                                         {Qt::Key_Home, -count},   {Qt::Key_End, count}};
    if (count > 0 && moves.contains(event->key())) {
        const std::int64_t next = std::int64_t(m_current.value_or(0)) + moves[event->key()];
        pick(std::uint64_t(std::clamp<std::int64_t>(next, 0, count - 1)),
             event->modifiers() & Qt::ShiftModifier);
    } else if (count > 0 && event->matches(QKeySequence::SelectAll)) {
        m_selection.add({0, std::uint64_t(count)});
        viewport()->update();
        emit selectionChanged();
    } else if (m_current && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit activated(*m_current);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void ImageGrid::mousePressEvent(QMouseEvent *event)
{
    if (const auto position = positionAt(event->pos());
        position && event->button() == Qt::LeftButton)
        pick(*position, event->modifiers());
}

void ImageGrid::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (const auto position = positionAt(event->pos()))
        emit activated(*position);
}

bool ImageGrid::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const auto position = positionAt(help->pos());
    if (const Thumbnail *thumbnail = position ? m_browser.thumbnails().at(*position) : nullptr) {
        QToolTip::showText(
            help->globalPos(),
            plainToolTip(m_browser.images()->titleOf(thumbnail->row, thumbnail->label)), viewport(),
            cellOf(*position));
    }
    return true;
}

} // namespace riffle
