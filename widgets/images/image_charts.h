#pragma once

#include "workspace/images/image_browser.h"

#include <QWidget>

namespace riffle {

class ChartView;

/// How many images each class has, and how often each pixel value occurs.
class ImageCharts : public QWidget
{
    Q_OBJECT

public:
    explicit ImageCharts(ImageBrowser &browser);

protected:
    void showEvent(QShowEvent *) override { refresh(); }

private:
    void refresh();

    ImageBrowser &m_browser;
    ChartView *m_classes;
    ChartView *m_pixels;
};

} // namespace riffle
