#pragma once

#include "statistics/charts/chart_layout.h"

#include <QAbstractSeries>

namespace riffle {

/// What Qt Charts draws for the series, with no points yet.
QAbstractSeries *drawnSeries(const Series &series);

/// Whether what was made for one can draw the other.
bool looksAlike(const Series &a, const Series &b);

/// Gives it the series' points, unless none moves by more than `slack`, a share of the plot.
void placeDrawn(QAbstractSeries &drawn, const Series &series, const ChartLayout &layout,
                double slack);

} // namespace riffle
