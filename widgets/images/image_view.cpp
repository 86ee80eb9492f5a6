#include "widgets/images/image_view.h"

#include "widgets/images/drawing.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QVBoxLayout>

#include <cmath>

namespace riffle {

ImageView::ImageView()
    : m_title(plainLabel())
    , m_readout(captionLabel())
{
    setMouseTracking(true);
    setAccessibleName(tr("Large view"));
    m_title->setObjectName("title");
    m_title->setFont(theme::font(1, QFont::DemiBold));
    m_readout->setObjectName("readout");
    auto *layout = new QVBoxLayout(this);
    for (QLabel *label : {m_title, m_readout}) {
        label->setAlignment(Qt::AlignCenter);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        layout->addWidget(label);
    }
    layout->insertStretch(1);
    showImage({});
}

void ImageView::showImage(FullImage image)
{
    constexpr std::size_t longestSide = 2048;
    const bool sameShape = image.shape == m_image.shape && !image.values.empty();
    m_image = std::move(image);
    m_picture = shrunk(pictureOf(m_image.values, m_image.shape, m_image.range), longestSide);
    m_title->setText(m_image.title.simplified());
    pointAt(sameShape ? m_pixel : std::nullopt);
}

void ImageView::setColourMap(const ColourMap &map)
{
    m_map = map;
    update();
}

QRect ImageView::room() const
{
    return {m_title->geometry().bottomLeft() + QPoint(0, theme::spacing),
            m_readout->geometry().topRight() - QPoint(0, theme::spacing)};
}

QRect ImageView::pictureRect() const
{
    return fitted(m_picture.shape, room());
}

void ImageView::pointAt(std::optional<QPoint> pixel)
{
    m_pixel = pixel;
    update();
    if (!pixel) {
        return m_readout->setText(m_image.values.empty() ? tr("Choose an image to see it here.")
                                                         : tr("Point at a pixel for its value."));
    }
    const ImageShape &shape = m_image.shape;
    const std::size_t first =
        (std::size_t(pixel->y()) * shape.width + std::size_t(pixel->x())) * shape.channels;
    QStringList values;
    for (const double value : std::span(m_image.values).subspan(first, shape.channels)) {
        values << (std::isnan(value)
                       ? tr("missing")
                       : locale().toString(value, 'g', value == std::trunc(value) ? 16 : 6));
    }
    m_readout->setText(
        tr("Row %1, column %2: %3").arg(pixel->y()).arg(pixel->x()).arg(values.join(u"  ")));
}

void ImageView::paintEvent(QPaintEvent *)
{
    if (m_image.values.empty())
        return;
    QPainter painter(this);
    drawFitted(painter, m_picture, m_map, room());
    const QRect place = pictureRect();
    painter.setPen(theme::rule());
    painter.drawRect(place.adjusted(-1, -1, 0, 0));
    if (!m_pixel)
        return;
    const QSizeF cell(place.width() / double(m_image.shape.width),
                      place.height() / double(m_image.shape.height));
    painter.setPen(QPen(theme::accent(), 2));
    painter.drawRect(
        QRectF(place.topLeft() + QPointF(m_pixel->x() * cell.width(), m_pixel->y() * cell.height()),
               cell));
}

void ImageView::mouseMoveEvent(QMouseEvent *event)
{
    const QRect place = pictureRect();
    if (m_image.values.empty() || !place.contains(event->pos()))
        return pointAt(std::nullopt);
    const QPoint within = event->pos() - place.topLeft();
    pointAt(QPoint(int(within.x() * qint64(m_image.shape.width) / place.width()),
                   int(within.y() * qint64(m_image.shape.height) / place.height())));
}

void ImageView::leaveEvent(QEvent *)
{
    pointAt(std::nullopt);
}

} // namespace riffle
