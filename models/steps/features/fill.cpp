#include "core/wording.h"
#include "steps/columns/retype.h"
#include "steps/derive/cells.h"
#include "steps/derive/derived_columns.h"
#include "steps/features/fitted.h"
#include "steps/fit/training_numbers.h"
#include "steps/fit/value_counts.h"
#include "steps/kinds.h"

#include <cmath>

namespace riffle {

namespace {

void requireAverageable(const Field &field)
{
    if (!isNumeric(field.type) && field.type != Type::Tensor && field.type != Type::Boolean) {
        throw Error::wrongCall(tr("Column “%1” is of type %2, which has no mean or median.")
                                   .arg(field.name, typeName(field.type)),
                               tr("Fill it with a constant or its most frequent value."));
    }
}

std::vector<NumberColumn> columnsToAverage(const Schema &schema, const Settings &settings)
{
    std::vector<NumberColumn> columns;
    for (const std::size_t column : settings.columns("columns", schema)) {
        requireAverageable(schema[column]);
        columns.push_back(numberColumn(schema, column, true));
    }
    return columns;
}

QJsonObject fitMeans(Source &input, const Settings &settings, StepContext &context)
{
    const auto schema = input.schema();
    const auto columns = columnsToAverage(*schema, settings);
    auto totals = trainingTotals(input, columns, std::nullopt, context.job);
    QJsonObject fitted;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const Field &field = (*schema)[columns[i].column];
        std::vector<Totals> &features = totals[i];
        if (!context.fitted.isEmpty()) {
            const QJsonObject earlier = fittedFor(context.fitted, field.name);
            const std::vector<double> means = figuresFromJson(earlier["value"]);
            std::vector<double> counts = figuresFromJson(earlier["count"]);
            requireFeatures(field, features.size(), means.size());
            counts.resize(means.size());
            features.resize(std::max(features.size(), means.size()));
            for (std::size_t feature = 0; feature < means.size(); ++feature)
                features[feature].moments.merge({counts[feature], means[feature]});
        }
        const auto count = [&](std::size_t feature) { return features[feature].moments.weight; };
        const auto mean = [&](std::size_t feature) {
            const Totals &one = features[feature];
            const bool constant = one.min == one.max && double(one.count) == count(feature);
            return constant ? one.min : count(feature) > 0 ? one.moments.mean() : 0;
        };
        fitted[field.name] = QJsonObject{{"value", figuresToJson(features.size(), mean)},
                                         {"count", figuresToJson(features.size(), count)}};
    }
    return fitted;
}

QJsonObject fitMedians(Source &input, const Settings &settings, StepContext &context)
{
    requireNoUpdate(context, tr("A median"));
    const auto schema = input.schema();
    const auto columns = columnsToAverage(*schema, settings);
    const auto medians = trainingQuantiles(input, columns, {0.5}, context.job);
    QJsonObject fitted;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const auto median = [&](std::size_t feature) {
            return std::isnan(medians[i][feature].front()) ? 0 : medians[i][feature].front();
        };
        fitted[(*schema)[columns[i].column].name] =
            QJsonObject{{"value", figuresToJson(columns[i].features, median)}};
    }
    return fitted;
}

QJsonObject fitMostFrequent(Source &input, const Settings &settings, StepContext &context)
{
    constexpr std::size_t tiesToCompare = 1000;
    requireNoUpdate(context, tr("A most frequent value"));
    const auto schema = input.schema();
    const auto columns = settings.columns("columns", *schema);
    for (const std::size_t column : columns) {
        if ((*schema)[column].type == Type::Tensor)
            throw Error::wrongCall(tr("A tensor is filled with a constant, means or medians."));
    }
    auto counts = countValues(input, columns, tiesToCompare, context.job);
    QJsonObject fitted;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const Field &field = (*schema)[columns[i]];
        std::vector<ValueCount> &best = counts[i].commonest;
        if (best.empty()) {
            throw Error({.column = field.name}, tr("No training row has a value to fill it with."),
                        tr("Fill it with a constant, or drop it."));
        }
        std::erase_if(best, [most = best.front().count](auto &v) { return v.count < most; });
        fitted[field.name] = QJsonObject{{"value", toQString(inNaturalOrder(best, field).front())}};
    }
    return fitted;
}

template<typename Number>
void fillElements(Column &tensor, std::size_t width, const std::vector<double> &fills)
{
    auto *element = reinterpret_cast<Number *>(tensor.elements.data());
    for (std::size_t row = 0; row < tensor.size(); ++row) {
        for (std::size_t i = 0; i < width; ++i, ++element) {
            if (tensor.missing[row] || std::isnan(double(*element)))
                *element = Number(fills[i]);
        }
    }
}

DerivedColumn filledTensor(const Field &field, std::size_t column, std::vector<double> fills)
{
    requireFeatures(field, field.elementsPerCell(), fills.size());
    return {field, column, [=](const Batch &input, Column &scratch) -> const Column & {
                Column &cells = editableValues(input, column, scratch);
                for (std::size_t i = 0; i < cells.indices.size(); ++i) {
                    if (std::isnan(cells.reals[i]))
                        cells.reals[i] =
                            cells.indices[i] < fills.size() ? fills[cells.indices[i]] : 0;
                }
                if (!field.sparse) {
                    withElement(field.element, [&]<typename Number>(Number) {
                        fillElements<Number>(cells, fills.size(), fills);
                    });
                }
                cells.missing.assign(cells.size(), 0);
                return cells;
            }};
}

DerivedColumn filledCells(Field field, std::size_t column, Column fill)
{
    field.type = fill.type;
    if (!field.labels.empty() && std::ranges::count(field.labels, fill.texts[0]) == 0)
        field.labels.emplace_back(fill.texts[0]);
    const auto make = [column, fill = std::make_shared<const Column>(std::move(fill))](
                          const Batch &input, Column &scratch) -> const Column & {
        Column &cells = fill->type == Type::Real ? editableReals(input, column, scratch)
                                                 : editableValues(input, column, scratch);
        for (std::size_t left = cells.missingCount(), row = 0; left > 0; --left, ++row) {
            row = std::find(&cells.missing[row], cells.missing.end(), 1) - cells.missing.begin();
            setCell(cells, row, *fill);
        }
        return cells;
    };
    return {.field = field, .origin = column, .make = make, .keepsSpelling = true};
}

/// A fill that is no whole number makes a column of integers real.
DerivedColumn filledColumn(Field field, std::size_t column, const QJsonValue &fill)
{
    if (field.type == Type::Tensor) {
        if (!fill.isString())
            return filledTensor(field, column, figuresFromJson(fill));
        const double constant = cellFor({field.name, Type::Real}, fill.toString()).reals[0];
        return filledTensor(field, column, std::vector(field.elementsPerCell(), constant));
    }
    Column cell;
    if (!fill.isString()) {
        requireAverageable(field);
        cell.reset(Type::Real);
        cell.appendReal(figuresFromJson(fill).at(0));
        return filledCells(field, column, std::move(cell));
    }
    cell.reset(field.type, 1);
    if (field.type == Type::Integer && !storeCell(fill.toString().toStdString(), cell, 0))
        field.type = Type::Real;
    return filledCells(field, column, cellFor(field, fill.toString()));
}

std::shared_ptr<Source> applyFill(std::shared_ptr<Source> input, const Settings &settings,
                                  StepContext &context)
{
    const bool constant = settings.is("with", "constant");
    if (!context.fitted.isEmpty() && !settings.is("with", "most-frequent"))
        input = withTextReadAs(Type::Real, input, settings.texts("columns"));
    if (!constant && beginFitting(*input, context, tr("Finding values to fill with"))) {
        context.fitted = settings.is("with", "mean") ? fitMeans(*input, settings, context)
                         : settings.is("with", "median")
                             ? fitMedians(*input, settings, context)
                             : fitMostFrequent(*input, settings, context);
    }
    return deriveColumns(input, [=, fitted = context.fitted](const Schema &schema) {
        const auto columns = settings.columns("columns", schema);
        return replacingColumns(schema, columns, [&](std::size_t i) -> DerivedColumns {
            const Field &field = schema[columns[i]];
            return {filledColumn(field, columns[i],
                                 constant ? settings.value("value")
                                          : fittedFor(fitted, field.name).value("value"))};
        });
    });
}

} // namespace

StepKind fillStep()
{
    using enum Setting::Kind;
    return {.name = "fill",
            .title = tr("Fill missing values"),
            .group = "Values",
            .help =
                tr("Means, medians and most frequent values come from the training rows alone."),
            .settings = {{"columns", tr("Columns"), Columns},
                         {"with",
                          tr("Fill with"),
                          Choice,
                          "mean",
                          {{"mean", tr("The mean")},
                           {"median", tr("The median")},
                           {"most-frequent", tr("The most frequent value")},
                           {"constant", tr("A constant")}}},
                         {"value", tr("Value"), Text, {}, {}, {}, "with", {"constant"}}},
            .apply = applyFill,
            .describe = [](const Settings &settings) {
                return tr("Fill %1 with %2")
                    .arg(settings.listed("columns"), settings.is("with", "constant")
                                                         ? tr("“%1”").arg(settings.text("value"))
                                                         : settings.choiceLabel("with").toLower());
            }};
}

} // namespace riffle
