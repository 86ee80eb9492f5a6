#include "statistics/figure_text.h"

#include "core/value_text.h"
#include "core/wording.h"
#include "statistics/value_key.h"

#include <QLocale>

#include <cmath>

namespace riffle {

QString figureText(double value, Type type, double resolution)
{
    if (std::isnan(value))
        return {};
    if (std::isinf(value))
        return value > 0 ? QStringLiteral("∞") : QStringLiteral("-∞");
    if (type == Type::DateTime)
        return integerText(std::llround(value / 1e6) * 1'000'000, type);
    if (type == Type::Date)
        return integerText(std::llround(value), type);
    const double size = std::abs(value);
    double digits = size >= 1 && size < 1e15 ? std::log10(size) + 1 : 0;
    if (resolution > 0 && size > resolution)
        digits = std::max(digits, std::log10(size / resolution) + 2);
    return QLocale().toString(value, 'g', int(std::clamp(digits, 6.0, 16.0)));
}

TotalsText::TotalsText(const Totals &totals, Type type)
    : count(grouped(totals.count))
    , missing(grouped(totals.missing))
{
    if (totals.count == 0 || isTextual(type))
        return;
    const double spread = totals.moments.deviation();
    const auto extreme = [&](double real, std::int64_t integer) {
        if (type == Type::Real)
            return figureText(real, type, spread / 10);
        return type == Type::Integer ? QLocale().toString(qint64(integer))
                                     : integerText(integer, type);
    };
    mean = figureText(totals.moments.mean(), type, spread / 10);
    deviation = figureText(type == Type::DateTime ? spread / microsecondsPerDay : spread);
    if (isTime(type) && !deviation.isEmpty())
        deviation = tr("%1 days").arg(deviation);
    min = extreme(totals.min, totals.minInteger);
    max = extreme(totals.max, totals.maxInteger);
}

QString quantileText(const ColumnSummary &column, Estimate quantile, bool withBound)
{
    const Type type = column.valueType;
    QString value = figureText(quantile.value, type, column.totals.moments.deviation() / 10);
    if (quantile.isExact())
        return value;
    if (!withBound)
        return QStringLiteral("≈ ") + value;
    // Rounded up to two digits, so that it stays a bound.
    const double error = type == Type::DateTime ? quantile.error / 1e6 : quantile.error;
    const double unit = std::pow(10.0, std::floor(std::log10(error)) - 1);
    const QString pattern = type == Type::Date       ? tr("%1 ± %2 days")
                            : type == Type::DateTime ? tr("%1 ± %2 s")
                                                     : QStringLiteral("%1 ± %2");
    return pattern.arg(value, figureText(std::ceil(error / unit) * unit));
}

QString distinctText(const ColumnSummary &column, bool withBound)
{
    if (!column.distinct)
        return {};
    QString value = grouped(std::uint64_t(column.distinct->value));
    if (column.distinct->isExact())
        return value;
    return withBound
               ? value + QStringLiteral(" ± ") + grouped(std::uint64_t(column.distinct->error))
               : QStringLiteral("≈ ") + value;
}

QString valueText(const FrequentValue &value)
{
    const QString text = toQString(value.text).replace(u'\n', u'↵').remove(u'\r');
    if (text.trimmed().isEmpty())
        return u'“' + text + u'”';
    return value.cut ? text + u'…' : text;
}

QString countText(const FrequentValue &value)
{
    return (value.error > 0 ? QStringLiteral("≥ ") : QString()) + grouped(value.count);
}

QString shareText(double share)
{
    const double percent = std::round(share * 1000) / 10;
    if (share > 0 && percent == 0)
        return QStringLiteral("< %1%").arg(figureText(0.1));
    if (share < 1 && percent == 100)
        return QStringLiteral("> %1%").arg(figureText(99.9));
    return figureText(percent) + u'%';
}

QString labelText(const ClassSummary &group)
{
    return group.label ? valueText({.text = *group.label}) : tr("(missing)");
}

QList<std::pair<QString, bool>> overviewHeadings()
{
    return {{tr("Column"), false},  {tr("Type"), false},         {tr("Count"), true},
            {tr("Missing"), true},  {tr("Mean"), true},          {tr("Std"), true},
            {tr("Min"), true},      {tr("Max"), true},           {tr("Median"), true},
            {tr("Distinct"), true}, {tr("Most frequent"), false}};
}

QStringList overviewOf(const ColumnSummary &column)
{
    const TotalsText totals(column.totals, column.valueType);
    QString frequent;
    if (!column.top.empty() && column.top[0].count > 1) {
        constexpr qsizetype longest = 30;
        const QString value = valueText(column.top[0]);
        frequent =
            QStringLiteral("%1 (%2)").arg(shortened(value, longest), countText(column.top[0]));
    }
    return {column.name,
            typeName(column.type),
            totals.count,
            totals.missing,
            totals.mean,
            totals.deviation,
            totals.min,
            totals.max,
            quantileText(column, column.median()),
            distinctText(column),
            frequent};
}

Overview::Overview(const TableSummary &summary)
{
    constexpr qsizetype basicFigures = 8;
    for (const auto &[text, number] :
         overviewHeadings().mid(0, summary.options.basic ? basicFigures : -1)) {
        lines.first() << text;
        isNumber << number;
    }
    for (const ColumnSummary &column : summary.columns)
        lines << overviewOf(column).first(isNumber.size());
}

QString certaintyText(const TableSummary &summary)
{
    QString rows = counted(summary.rows, tr("row"), tr("rows"));
    if (!summary.weight.isEmpty())
        rows = tr("%1, weighted by %2").arg(rows, summary.weight);
    if (!summary.complete)
        return tr("Partial figures of the first %1").arg(rows);
    if (std::ranges::any_of(summary.columns, &ColumnSummary::hasEstimates))
        return tr("All %1. Figures with ≈ are estimated, the rest exact").arg(rows);
    return tr("Exact figures of all %1").arg(rows);
}

} // namespace riffle
