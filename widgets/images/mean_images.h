#pragma once

#include "workspace/images/image_browser.h"

#include <QListWidget>

namespace riffle {

/// The mean image of all rows and of each class, and each pixel's standard deviation.
class MeanImages : public QListWidget
{
    Q_OBJECT

public:
    explicit MeanImages(ImageBrowser &browser);

    void setColourMap(const ColourMap &map);

signals:
    void chosen(const riffle::FullImage &image);

protected:
    void showEvent(QShowEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    struct Entry
    {
        QString caption;
        QString title;
        const std::vector<double> &values;
        ValueRange range;
    };

    std::vector<Entry> entries() const;
    void refresh();
    void choose(const QModelIndex &index);

    ImageBrowser &m_browser;
    ColourMap m_map = colourMapNamed(colourMapNames().front());
};

} // namespace riffle
