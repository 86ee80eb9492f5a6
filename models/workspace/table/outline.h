#pragma once

#include "statistics/summary.h"
#include "steps/step.h"

namespace riffle {

/// The step that keeps the rows in bars `begin` up to `end` of ColumnSummary::outline(). Of
/// frequent values only the first counts. Nothing where the bars stand for no set of rows.
std::optional<Step> filterForBars(const ColumnSummary &column, std::size_t begin, std::size_t end);

/// "10 to under 20: 1,204 rows", for a bar that has a filter.
QString describeBar(const ColumnSummary &column, std::size_t bar);

} // namespace riffle
