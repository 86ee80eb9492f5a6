#pragma once

#include "core/column.h"
#include "statistics/charts/chart.h"
#include "statistics/summary.h"

namespace riffle {

/// A histogram of numbers, or bars for the most frequent values of text.
Chart distributionChart(const ColumnSummary &column);
/// The running mean, in a band of one standard deviation, against the rows read.
Chart traceChart(const ColumnSummary &column, bool logarithmic);

/// Cells as places on an axis: text gets a place for each value, in alphabetical order, and a
/// tensor that of its mean.
class CellAxis
{
public:
    /// The places suit the cells of all these columns, which are of one field.
    CellAxis(const Field &field, std::initializer_list<const Column *> columns);

    const Axis &axis() const { return m_axis; }
    /// NaN for a missing cell. Text from elsewhere falls between two places.
    double placeOf(const Column &column, std::size_t row) const;

private:
    Field m_field;
    Axis m_axis;
    std::vector<std::string> m_texts;
};

} // namespace riffle
