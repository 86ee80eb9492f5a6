#pragma once

#include "workspace/images/image_browser.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QSlider;

namespace riffle {

/// How the images are drawn: their column, shape, orientation, colours and size.
class LookBar : public QWidget
{
    Q_OBJECT

public:
    LookBar(ImageBrowser &browser, int side);

    QString colourMap() const;
    void zoom(int steps);

signals:
    void colourMapChanged(const riffle::ColourMap &map);
    void sideChanged(int side);
    void refused(const riffle::Error &error);

private:
    void showSet();
    void chooseShape();

    ImageBrowser &m_browser;
    QComboBox *m_column;
    QComboBox *m_shape;
    QCheckBox *m_transpose;
    QComboBox *m_colours;
    QSlider *m_zoom;
};

} // namespace riffle
