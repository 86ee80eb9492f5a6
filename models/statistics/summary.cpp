#include "statistics/summary.h"

namespace riffle {

std::vector<double> ColumnSummary::outline() const
{
    if (!isTextual(valueType))
        return histogram.counts;
    constexpr std::size_t mostBars = 16;
    std::vector<double> heights;
    for (std::size_t i = 0; i < std::min(top.size(), mostBars); ++i)
        heights.push_back(double(top[i].count));
    return heights;
}

} // namespace riffle
