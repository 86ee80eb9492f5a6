#include "workspace/table/outline.h"

#include "core/value_text.h"
#include "core/wording.h"

#include <cmath>

namespace riffle {

namespace {

/// The least value that a bin of the histogram can hold.
QString lowerEdge(const ColumnSummary &column, std::size_t bin)
{
    const double edge = column.histogram.from + double(bin) * column.histogram.width;
    if (column.type == Type::Real || std::abs(edge) >= 0x1p63)
        return QString::number(edge, 'g', 15);
    std::array<char, longestValueText> text{};
    const char *end = formatInteger(std::int64_t(std::ceil(edge)), column.type, text.data());
    return toQString({text.data(), end});
}

bool hasOneValueABin(const ColumnSummary &column)
{
    return column.type != Type::Real && column.histogram.width == 1;
}

} // namespace

std::optional<Step> filterForBars(const ColumnSummary &column, std::size_t begin, std::size_t end)
{
    if (column.type == Type::Tensor || end > column.outline().size())
        return std::nullopt;
    const auto keepValue = [&](const QString &value) {
        return Step{"filter", {{"column", column.name}, {"test", "is"}, {"value", value}}};
    };
    if (column.histogram.counts.empty()) {
        const FrequentValue &value = column.top[begin];
        return value.cut ? std::nullopt : std::optional(keepValue(toQString(value.text)));
    }
    if (column.type == Type::Boolean || (hasOneValueABin(column) && end == begin + 1))
        return keepValue(lowerEdge(column, begin));
    return Step{"filter",
                {{"column", column.name},
                 {"test", "between"},
                 {"value", lowerEdge(column, begin)},
                 {"upTo", lowerEdge(column, end)}}};
}

QString describeBar(const ColumnSummary &column, std::size_t bar)
{
    const bool binned = !column.histogram.counts.empty();
    QString values = binned ? lowerEdge(column, bar) : quotedExcerpt(column.top[bar].text);
    if (binned && !hasOneValueABin(column))
        values = tr("%1 to under %2").arg(values, lowerEdge(column, bar + 1));
    const QString rows = counted(std::uint64_t(column.outline()[bar]), tr("row"), tr("rows"));
    const bool exact = binned ? column.histogram.exact : column.top[bar].error == 0;
    return (exact ? tr("%1: %2") : tr("%1: about %2")).arg(values, rows);
}

} // namespace riffle
