#include "widgets/images/drawing.h"

#include <QPainter>

namespace riffle {

QImage imageOf(const Picture &picture, const ColourMap &map)
{
    QImage image(int(picture.shape.width), int(picture.shape.height), QImage::Format_RGB32);
    auto *out = reinterpret_cast<QRgb *>(image.bits());
    for (std::size_t at = 0; at < picture.bytes.size(); at += picture.shape.channels) {
        const std::uint8_t *colour =
            picture.shape.channels == 1 ? map[picture.bytes[at]].data() : &picture.bytes[at];
        *out++ = qRgb(colour[0], colour[1], colour[2]);
    }
    return image;
}

QRect fitted(const ImageShape &shape, const QRect &room)
{
    const QSize size =
        QSize(int(shape.width), int(shape.height)).scaled(room.size(), Qt::KeepAspectRatio);
    QRect place({}, size.expandedTo({1, 1}));
    place.moveCenter(room.center());
    return place;
}

void drawFitted(QPainter &painter, const Picture &picture, const ColourMap &map, const QRect &room)
{
    const QRect place = fitted(picture.shape, room);
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          place.width() * painter.device()->devicePixelRatio()
                              < double(picture.shape.width));
    painter.drawImage(place, imageOf(picture, map));
}

} // namespace riffle
