#include "widgets/images/image_charts.h"

#include "core/wording.h"
#include "widgets/charts/chart_view.h"

#include <QVBoxLayout>

namespace riffle {

namespace {

Chart classCountChart(const ImageSet &set, const ImageSummary &summary)
{
    constexpr double barWidth = 0.8;
    Chart chart{.title = tr("Images in each class"),
                .y = {.title = tr("Images"), .type = Type::Integer},
                .sideways = !set.classNames.isEmpty() && summary.classes.size() <= 12};
    Series bars{.kind = Series::Kind::Bars, .name = chart.y.title, .width = barWidth};
    for (const ImageClass &one : summary.classes) {
        bars.marks.push_back({double(bars.marks.size()) - barWidth / 2, double(one.count)});
        chart.x.names << set.nameOf(one.label);
    }
    chart.series.push_back(std::move(bars));
    return chart;
}

Chart pixelValueChart(const ImageSet &set, const ImageSummary &summary)
{
    Chart chart{.title = tr("Pixel values"), .y = {.title = tr("Pixels"), .type = Type::Integer}};
    const double extent = set.range.high > set.range.low ? set.range.high - set.range.low : 1;
    Series bars{.kind = Series::Kind::Bars,
                .name = chart.y.title,
                .width = extent / double(summary.histogram.size())};
    for (const std::uint64_t count : summary.histogram)
        bars.marks.push_back(
            {set.range.low + double(bars.marks.size()) * bars.width, double(count)});
    chart.series.push_back(std::move(bars));
    return chart;
}

} // namespace

ImageCharts::ImageCharts(ImageBrowser &browser)
    : m_browser(browser)
    , m_classes(new ChartView)
    , m_pixels(new ChartView)
{
    m_classes->setPlaceholder(tr("No classes to count"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_classes);
    layout->addWidget(m_pixels);
    connect(&browser, &ImageBrowser::summaryChanged, this, &ImageCharts::refresh);
}

void ImageCharts::refresh()
{
    if (!isVisible())
        return;
    const ImageSummary &summary = m_browser.summary();
    const bool any = summary.images > 0;
    m_classes->showChart(any ? classCountChart(*m_browser.images(), summary) : Chart());
    m_pixels->showChart(any ? pixelValueChart(*m_browser.images(), summary) : Chart());
}

} // namespace riffle
