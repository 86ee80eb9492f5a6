#pragma once

#include "workspace/images/image_browser.h"

#include <QWidget>

class QLabel;

namespace riffle {

/// One image, large, with the value of the pixel under the pointer.
class ImageView : public QWidget
{
    Q_OBJECT

public:
    ImageView();

    void showImage(FullImage image);
    void setColourMap(const ColourMap &map);
    /// Where the picture is drawn.
    QRect pictureRect() const;

protected:
    void paintEvent(QPaintEvent *) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *) override;

private:
    QRect room() const;
    void pointAt(std::optional<QPoint> pixel);

    FullImage m_image;
    Picture m_picture;
    ColourMap m_map = colourMapNamed(colourMapNames().front());
    std::optional<QPoint> m_pixel;
    QLabel *m_title;
    QLabel *m_readout;
};

} // namespace riffle
