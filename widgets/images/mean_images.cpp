#include "widgets/images/mean_images.h"

#include "core/wording.h"
#include "widgets/images/drawing.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QPainter>

namespace riffle {

namespace {

constexpr int smallestMeanTile = 80;

} // namespace

MeanImages::MeanImages(ImageBrowser &browser)
    : m_browser(browser)
{
    setAccessibleName(tr("Mean images"));
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setFrameShape(NoFrame);
    setFont(theme::font(0.85));
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(&browser, &ImageBrowser::summaryChanged, this, &MeanImages::refresh);
    connect(this, &QListWidget::clicked, this, &MeanImages::choose);
    connect(this, &QListWidget::activated, this, &MeanImages::choose);
}

void MeanImages::setColourMap(const ColourMap &map)
{
    m_map = map;
    refresh();
}

void MeanImages::showEvent(QShowEvent *event)
{
    QListWidget::showEvent(event);
    refresh();
}

/// The tiles share out the width.
void MeanImages::resizeEvent(QResizeEvent *event)
{
    const int room = viewport()->width() - 2;
    const int tile = std::max(room / std::max(room / smallestMeanTile, 1), 2 * theme::spacing);
    if (tile != gridSize().width()) {
        setIconSize({tile - theme::spacing, tile - theme::spacing});
        setGridSize({tile, tile + fontMetrics().height() + 4});
        refresh();
    }
    QListWidget::resizeEvent(event);
}

std::vector<MeanImages::Entry> MeanImages::entries() const
{
    const ImageSummary &summary = m_browser.summary();
    if (summary.mean.empty())
        return {};
    const ImageSet &set = *m_browser.images();
    const auto images = [](std::uint64_t count) {
        return counted(count, tr("image"), tr("images"));
    };
    std::vector<Entry> all{
        {tr("All"), tr("Mean of %1").arg(images(summary.images)), summary.mean, set.range},
        {tr("Deviation"),
         tr("Standard deviation of %1").arg(images(summary.images)),
         summary.deviation,
         {}}};
    for (const ImageClass &one : summary.classes) {
        const QString name = set.nameOf(one.label);
        if (!one.mean.empty())
            all.push_back(
                {name, tr("%1: mean of %2").arg(name, images(one.count)), one.mean, set.range});
    }
    return all;
}

void MeanImages::refresh()
{
    if (!isVisible())
        return;
    const std::vector<Entry> all = entries();
    while (count() > int(all.size()))
        delete takeItem(count() - 1);
    int row = 0;
    for (const Entry &entry : all) {
        QPixmap tile(iconSize() * devicePixelRatio());
        tile.setDevicePixelRatio(devicePixelRatio());
        tile.fill(Qt::transparent);
        QPainter painter(&tile);
        drawFitted(painter, pictureOf(entry.values, m_browser.images()->shape(), entry.range),
                   m_map, {{}, iconSize()});
        painter.end();
        QListWidgetItem *shown = row < count() ? item(row) : new QListWidgetItem(this);
        shown->setIcon(tile);
        shown->setText(entry.caption);
        shown->setToolTip(plainToolTip(entry.title));
        ++row;
    }
}

void MeanImages::choose(const QModelIndex &index)
{
    const Entry entry = entries().at(std::size_t(index.row()));
    emit chosen({entry.title, m_browser.images()->shape(), entry.range, entry.values});
}

} // namespace riffle
