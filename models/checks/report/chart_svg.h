#pragma once

#include "checks/scan/correlations.h"
#include "statistics/charts/chart.h"

namespace riffle {

/// SVG to put inside a report, whose style sheet gives the colours. It needs no display.
QString chartAsSvg(const Chart &chart, int width, int height);
QString heatMapAsSvg(const Correlations &correlations);

/// Text for HTML or SVG, with the characters that neither allows replaced.
QString markupSafe(const QString &text);

} // namespace riffle
