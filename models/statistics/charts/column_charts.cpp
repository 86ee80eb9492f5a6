#include "statistics/charts/column_charts.h"

#include "core/wording.h"
#include "statistics/figure_text.h"
#include "statistics/scan/cell_numbers.h"

#include <cmath>
#include <set>

namespace riffle {

namespace {

Axis countAxis(const ColumnSummary &column)
{
    return {.title = column.type == Type::Tensor ? tr("Elements") : tr("Rows"),
            .type = Type::Integer};
}

Chart frequentChart(const ColumnSummary &column)
{
    constexpr std::size_t mostBars = 12;
    Chart chart{.title = tr("Most frequent values of %1").arg(column.name),
                .y = countAxis(column),
                .sideways = true};
    Series bars{.kind = Series::Kind::Bars, .name = chart.y.title};
    for (const FrequentValue &value :
         std::span(column.top).first(std::min(column.top.size(), mostBars))) {
        bars.marks.push_back({double(bars.marks.size()) - 0.5, double(value.count)});
        chart.x.names << valueText(value);
    }
    chart.series.push_back(std::move(bars));
    return chart;
}

} // namespace

Chart distributionChart(const ColumnSummary &column)
{
    if (isTextual(column.valueType))
        return frequentChart(column);

    const Histogram &histogram = column.histogram;
    Chart chart{.title =
                    (histogram.exact ? tr("Histogram of %1") : tr("Histogram of %1 (estimated)"))
                        .arg(column.name),
                .x = {.title = column.name, .type = column.valueType},
                .y = countAxis(column)};
    if (const double outside = histogram.below + histogram.above; outside >= 1) {
        chart.x.title =
            tr("%1 (and %2 further out)").arg(column.name, grouped(std::uint64_t(outside)));
    }
    if (column.valueType == Type::Boolean)
        chart.x.names = {QStringLiteral("false"), QStringLiteral("true")};
    // A bar that holds one integer stands over it.
    const double start =
        histogram.from - (column.valueType != Type::Real && histogram.width == 1 ? 0.5 : 0);
    Series bars{.kind = Series::Kind::Bars, .name = chart.y.title, .width = histogram.width};
    for (const double count : histogram.counts)
        bars.marks.push_back(
            {start + double(bars.marks.size()) * histogram.width, std::round(count)});
    chart.series.push_back(std::move(bars));
    return chart;
}

Chart traceChart(const ColumnSummary &column, bool logarithmic)
{
    Series band{.kind = Series::Kind::Band, .name = tr("± 1 standard deviation")};
    Series line{.name = tr("Mean")};
    for (const auto &[rows, mean, deviation] : column.trace) {
        band.marks.push_back({double(rows), mean + deviation, mean - deviation});
        line.marks.push_back({double(rows), mean});
    }
    return {.title = tr("Running mean of %1").arg(column.name),
            .x = {.title = tr("Rows read"), .type = Type::Integer, .logarithmic = logarithmic},
            .y = {.title = tr("Mean ± 1 std"),
                  .type = isTime(column.valueType) ? column.valueType : Type::Real},
            .series = {std::move(band), std::move(line)}};
}

CellAxis::CellAxis(const Field &field, std::initializer_list<const Column *> columns)
    : m_field(field)
    , m_axis{.title = field.name, .type = field.type}
{
    if (field.type == Type::Tensor)
        m_axis = {.title = tr("Mean of %1").arg(field.name)};
    if (field.type == Type::Boolean)
        m_axis.names = {QStringLiteral("false"), QStringLiteral("true")};
    if (!isTextual(field.type))
        return;
    std::set<std::string_view> texts;
    for (const Column *column : columns) {
        for (std::size_t row = 0; row < column->size(); ++row) {
            if (!column->missing[row])
                texts.insert(column->texts[row]);
        }
    }
    m_texts.assign(texts.begin(), texts.end());
    for (const std::string &text : m_texts)
        m_axis.names << valueText({.text = text.substr(0, 200)});
}

double CellAxis::placeOf(const Column &column, std::size_t row) const
{
    if (column.missing[row])
        return undefined;
    if (isTextual(column.type)) {
        const auto next = std::ranges::lower_bound(m_texts, column.texts[row]);
        const bool known = next != m_texts.end() && *next == column.texts[row];
        return double(next - m_texts.begin()) - (known ? 0 : 0.5);
    }
    if (column.type != Type::Tensor)
        return column.type == Type::Real ? column.reals[row] : double(column.integers[row]);
    CellNumbers numbers;
    const auto only = std::uint32_t(row);
    numbers.take(column, m_field, {}, RowList(&only, 1));
    return numbers.totals().moments.mean();
}

} // namespace riffle
