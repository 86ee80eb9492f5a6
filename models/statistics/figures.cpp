#include "statistics/figures.h"

#include "core/wording.h"
#include "statistics/figure_text.h"
#include "statistics/value_key.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>

namespace riffle {

namespace {

/// JSON has no infinities and no NaN.
QJsonValue realFigure(double value)
{
    if (std::isinf(value))
        return value > 0 ? QStringLiteral("Infinity") : QStringLiteral("-Infinity");
    return std::isnan(value) ? QJsonValue() : QJsonValue(value);
}

/// A figure that lies among a column's values, such as their mean.
QJsonValue levelFigure(double value, Type type)
{
    return isTime(type) && std::isfinite(value) ? integerText(std::llround(value), type)
                                                : realFigure(value);
}

QJsonValue extremeFigure(double real, std::int64_t integer, Type type)
{
    if (type == Type::Real)
        return realFigure(real);
    return isTime(type) ? QJsonValue(integerText(integer, type)) : QJsonValue(qint64(integer));
}

/// Dates deviate by days, and times by seconds.
double inDeviationUnits(double value, Type type)
{
    return type == Type::DateTime ? value / 1e6 : value;
}

QJsonObject totalsFigures(const Totals &totals, Type type)
{
    QJsonObject figures{{"count", qint64(totals.count)}, {"missing", qint64(totals.missing)}};
    if (totals.count == 0 || isTextual(type))
        return figures;
    figures["mean"] = levelFigure(totals.moments.mean(), type);
    figures["std"] = realFigure(inDeviationUnits(totals.moments.deviation(), type));
    figures["sample_std"] = realFigure(inDeviationUnits(totals.moments.sampleDeviation(), type));
    figures["min"] = extremeFigure(totals.min, totals.minInteger, type);
    figures["max"] = extremeFigure(totals.max, totals.maxInteger, type);
    return figures;
}

QJsonValue typedValue(const std::string &text, Type type)
{
    const QString spelled = toQString(text);
    if (type == Type::Integer)
        return spelled.toLongLong();
    if (type == Type::Real)
        return realFigure(spelled.toDouble());
    return type == Type::Boolean ? QJsonValue(text == "true") : QJsonValue(spelled);
}

QJsonArray topFigures(const ColumnSummary &column)
{
    QJsonArray top;
    for (const FrequentValue &value : column.top) {
        QJsonObject entry{{"value", typedValue(value.text, column.valueType)},
                          {"count", qint64(value.count)}};
        if (value.error > 0)
            entry["error"] = qint64(value.error);
        if (value.cut)
            entry["cut"] = true;
        top.append(entry);
    }
    return top;
}

void addQuantileFigures(const ColumnSummary &column, QJsonObject &figures)
{
    const Type type = column.valueType;
    QJsonArray quantiles;
    for (std::size_t i = 0; i < column.quantiles.size(); ++i) {
        const Estimate quantile = column.quantiles[i];
        quantiles.append(
            QJsonObject{{"level", quantileLevels[i]},
                        {"value", levelFigure(quantile.value, type)},
                        {"error", realFigure(inDeviationUnits(quantile.error, type))}});
    }
    figures["quantiles"] = quantiles;
    figures["median"] = levelFigure(column.median().value, type);
    figures["median_error"] = realFigure(inDeviationUnits(column.median().error, type));

    const Histogram &histogram = column.histogram;
    QJsonArray counts;
    for (const double count : histogram.counts)
        counts.append(std::round(count));
    figures["histogram"] = QJsonObject{{"from", levelFigure(histogram.from, type)},
                                       {"width", inDeviationUnits(histogram.width, type)},
                                       {"counts", counts},
                                       {"below", std::round(histogram.below)},
                                       {"above", std::round(histogram.above)},
                                       {"exact", histogram.exact}};
}

QJsonObject columnFigures(const ColumnSummary &column)
{
    QJsonObject figures = totalsFigures(column.totals, column.valueType);
    figures["name"] = column.name;
    figures["type"] = typeName(column.type);
    if (column.distinct) {
        figures["distinct"] = column.distinct->value;
        figures["distinct_error"] = column.distinct->error;
        figures["top"] = topFigures(column);
    }
    if (!column.quantiles.empty())
        addQuantileFigures(column, figures);
    return figures;
}

/// A list for each figure, which takes far less room than an object for each feature.
QJsonObject featureFigures(const SparseFeatures &features)
{
    std::array<QJsonArray, 5> lists;
    for (std::size_t i = 0; i < features.size(); ++i) {
        const Totals totals = features[i];
        lists[0].append(qint64(totals.missing));
        lists[1].append(realFigure(totals.moments.mean()));
        lists[2].append(realFigure(totals.moments.deviation()));
        lists[3].append(realFigure(totals.count > 0 ? totals.min : undefined));
        lists[4].append(realFigure(totals.count > 0 ? totals.max : undefined));
    }
    return {{"missing", lists[0]},
            {"mean", lists[1]},
            {"std", lists[2]},
            {"min", lists[3]},
            {"max", lists[4]}};
}

QJsonValue labelFigure(const TableSummary &summary, const ClassSummary &group)
{
    const auto by = std::ranges::find(summary.columns, summary.options.by, &ColumnSummary::name);
    return group.label ? typedValue(*group.label, by->valueType) : QJsonValue();
}

QJsonObject classFigures(const ColumnSummary &column, const Totals &totals)
{
    QJsonObject figures = totalsFigures(totals, column.valueType);
    figures["name"] = column.name;
    figures["type"] = typeName(column.type);
    return figures;
}

/// Text that a spreadsheet would take for a formula gets an apostrophe before it.
QByteArray figureCell(const QJsonValue &figure)
{
    if (!figure.isString())
        return figure.toVariant().toByteArray();
    QByteArray text = figure.toString().toUtf8();
    if (!text.isEmpty() && QByteArray("=+-@\t\r").contains(text[0]) && text != "-Infinity")
        text.prepend('\'');
    const bool plain = std::ranges::none_of(text, [](char c) { return std::strchr(",\"\r\n", c); });
    return plain ? text : '"' + text.replace('"', "\"\"") + '"';
}

QString quantileKey(double level)
{
    return level == 0.5 ? QStringLiteral("median") : QStringLiteral("p%1").arg(level * 100);
}

QStringList csvKeys(const TableSummary &summary)
{
    QStringList keys{"name", "type", "count", "missing", "mean", "std", "sample_std", "min", "max"};
    if (!summary.options.by.isEmpty())
        keys.insert(1, "class");
    if (!summary.options.basic) {
        for (const double level : quantileLevels)
            keys << quantileKey(level);
        keys << "quantile_error"
             << "distinct"
             << "distinct_error"
             << "top"
             << "top_count";
    }
    return keys << "status";
}

QJsonObject flatFigures(const ColumnSummary &column)
{
    QJsonObject figures = columnFigures(column);
    double error = 0;
    for (std::size_t i = 0; i < column.quantiles.size(); ++i) {
        figures[quantileKey(quantileLevels[i])] =
            levelFigure(column.quantiles[i].value, column.valueType);
        error = std::max(error, column.quantiles[i].error);
        figures["quantile_error"] = inDeviationUnits(error, column.valueType);
    }
    const QJsonObject top = figures.value("top").toArray().at(0).toObject();
    figures["top"] = top["value"];
    figures["top_count"] = top["count"];
    return figures;
}

} // namespace

QJsonObject figuresAsJson(const TableSummary &summary)
{
    QJsonArray columns;
    for (const ColumnSummary &column : summary.columns) {
        QJsonObject figures = columnFigures(column);
        if (column.features && !summary.options.basic)
            figures["features"] = featureFigures(*column.features);
        columns.append(figures);
    }
    QJsonObject json{
        {"rows", qint64(summary.rows)}, {"complete", summary.complete}, {"columns", columns}};
    if (!summary.weight.isEmpty())
        json["weight"] = summary.weight;
    if (summary.options.by.isEmpty())
        return json;

    QJsonArray classes;
    for (const ClassSummary &group : summary.classes) {
        QJsonArray ofClass;
        for (std::size_t i = 0; i < group.columns.size(); ++i)
            ofClass.append(classFigures(summary.columns[i], group.columns[i]));
        classes.append(QJsonObject{{"value", labelFigure(summary, group)},
                                   {"rows", qint64(group.rows)},
                                   {"columns", ofClass}});
    }
    json["by"] = summary.options.by;
    json["classes"] = classes;
    return json;
}

QByteArray figuresAsCsv(const TableSummary &summary)
{
    const QStringList keys = csvKeys(summary);
    QByteArray csv = keys.join(u',').toUtf8() + '\n';
    const auto addLine = [&](QJsonObject figures, bool estimated) {
        figures["status"] = !summary.complete ? "partial" : estimated ? "estimated" : "exact";
        for (const QString &key : keys)
            csv += figureCell(figures.value(key)) + ',';
        csv.back() = '\n';
    };
    for (std::size_t i = 0; i < summary.columns.size(); ++i) {
        const ColumnSummary &column = summary.columns[i];
        addLine(flatFigures(column), column.hasEstimates());
        for (const ClassSummary &group : summary.classes) {
            QJsonObject figures = classFigures(column, group.columns[i]);
            figures["class"] = group.label ? labelFigure(summary, group) : "(missing)";
            addLine(figures, false);
        }
        const bool listed = column.features && !summary.options.basic;
        for (std::size_t feature = 0; listed && feature < column.features->size(); ++feature) {
            const ColumnSummary one{.name = column.name + QStringLiteral("[%1]").arg(feature),
                                    .type = Type::Real,
                                    .valueType = Type::Real};
            addLine(classFigures(one, (*column.features)[feature]), false);
        }
    }
    return csv;
}

QByteArray figuresForFile(const TableSummary &summary, const QString &path)
{
    return path.endsWith(u".json", Qt::CaseInsensitive)
               ? QJsonDocument(figuresAsJson(summary)).toJson()
               : figuresAsCsv(summary);
}

} // namespace riffle
