#include "statistics/charts/chart.h"

#include "statistics/figure_text.h"

#include <cmath>

namespace riffle {

QString Axis::textOf(double value, double resolution) const
{
    if (!names.isEmpty())
        return names.value(std::llround(value));
    return percent ? figureText(std::round(value * 1000) / 10) + u'%'
                   : figureText(value, type, resolution);
}

bool Chart::isEmpty() const
{
    return std::ranges::all_of(series, [](const Series &one) { return one.marks.empty(); });
}

double roundStep(double step)
{
    const double unit = std::pow(10.0, std::floor(std::log10(step)));
    for (const double factor : {1, 2, 5}) {
        if (factor * unit >= step)
            return factor * unit;
    }
    return 10 * unit;
}

} // namespace riffle
