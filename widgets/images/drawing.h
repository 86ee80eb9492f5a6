#pragma once

#include "images/picture.h"

#include <QImage>

namespace riffle {

QImage imageOf(const Picture &picture, const ColourMap &map);

/// The largest rectangle of the picture's proportions in the middle of `room`.
QRect fitted(const ImageShape &shape, const QRect &room);

/// Enlarged pixels stay sharp squares, and a picture that is reduced is smoothed.
void drawFitted(QPainter &painter, const Picture &picture, const ColourMap &map, const QRect &room);

} // namespace riffle
