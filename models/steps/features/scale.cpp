#include "core/wording.h"
#include "steps/columns/retype.h"
#include "steps/derive/cells.h"
#include "steps/derive/derived_columns.h"
#include "steps/derive/kernels.h"
#include "steps/features/fitted.h"
#include "steps/fit/training_numbers.h"
#include "steps/kinds.h"

#include <cfloat>
#include <cmath>

namespace riffle {

namespace {

using Scalings = std::vector<Scaling>;

QJsonObject totalsToJson(const std::vector<Totals> &features, bool withMoments)
{
    const auto each = [&](auto figure) {
        return figuresToJson(features.size(), [&](std::size_t i) {
            return features[i].count > 0 ? figure(features[i]) : 0.0;
        });
    };
    QJsonObject json{{"weight", each([](const Totals &t) { return t.moments.weight; })},
                     {"min", each([](const Totals &t) { return t.min; })},
                     {"max", each([](const Totals &t) { return t.max; })}};
    if (withMoments) {
        json["mean"] = each([](const Totals &t) { return t.moments.centre; });
        json["mean_remainder"] = each([](const Totals &t) { return t.moments.remainder; });
        json["squares"] = each([](const Totals &t) { return t.moments.squares; });
    }
    return json;
}

std::vector<Totals> totalsFromJson(const QJsonObject &json, bool withMoments)
{
    std::vector<Totals> features(figuresFromJson(json["weight"]).size());
    const auto each = [&](const char *key, auto figure) {
        std::vector<double> figures = figuresFromJson(json[QLatin1String(key)]);
        figures.resize(features.size());
        for (std::size_t i = 0; i < features.size(); ++i)
            figure(features[i]) = figures[i];
    };
    each("weight", [](Totals &t) -> double & { return t.moments.weight; });
    each("min", [](Totals &t) -> double & { return t.min; });
    each("max", [](Totals &t) -> double & { return t.max; });
    if (withMoments) {
        each("mean", [](Totals &t) -> double & { return t.moments.centre; });
        each("mean_remainder", [](Totals &t) -> double & { return t.moments.remainder; });
        each("squares", [](Totals &t) -> double & { return t.moments.squares; });
    }
    for (Totals &totals : features) {
        totals.count = totals.moments.weight > 0; // Only whether there were any matters.
        if (totals.count == 0)
            totals = {};
    }
    return features;
}

/// The features that only one side knows are sparse ones, and were zero throughout on the other.
void mergeFeatures(std::vector<Totals> &features, std::vector<Totals> earlier)
{
    const std::size_t size = std::max(features.size(), earlier.size());
    for (std::vector<Totals> *side : {&features, &earlier}) {
        Totals zeros{.min = 0, .max = 0};
        for (const Totals &totals : *side)
            zeros.moments.weight = std::max(zeros.moments.weight, totals.moments.weight);
        zeros.count = zeros.moments.weight > 0;
        side->resize(size, zeros.count ? zeros : Totals());
    }
    for (std::size_t i = 0; i < size; ++i)
        features[i].merge(earlier[i]);
}

/// Gives every feature the totals of them all.
void poolFeatures(PerFeature<Totals> &columns)
{
    Totals all;
    for (const std::vector<Totals> &features : columns) {
        for (const Totals &totals : features)
            all.merge(totals);
    }
    for (std::vector<Totals> &features : columns)
        std::ranges::fill(features, all);
}

void fitScaler(Source &input, const Settings &settings, StepContext &context)
{
    const auto schema = input.schema();
    std::vector<NumberColumn> columns;
    for (const std::size_t column : settings.columns("columns", *schema))
        columns.push_back(numberColumn(*schema, column, settings.flag("each_element")));

    QJsonObject fitted;
    if (settings.is("method", "robust")) {
        requireNoUpdate(context, tr("A robust scaler"));
        const auto quartiles = trainingQuantiles(input, columns, {0.25, 0.5, 0.75}, context.job);
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const auto level = [&](std::size_t index) {
                return figuresToJson(columns[i].features, [&](std::size_t feature) {
                    const double quartile = quartiles[i][feature][index];
                    return std::isnan(quartile) ? 0 : quartile;
                });
            };
            fitted[(*schema)[columns[i].column].name] =
                QJsonObject{{"q1", level(0)}, {"median", level(1)}, {"q3", level(2)}};
        }
    } else {
        const bool standard = settings.is("method", "standard");
        const auto weight = standard ? settings.optionalColumn("weight", *schema) : std::nullopt;
        auto totals = trainingTotals(input, columns, weight, context.job,
                                     standard ? Figures::All : Figures::Extremes);
        if (settings.flag("together"))
            poolFeatures(totals);
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const Field &field = (*schema)[columns[i].column];
            if (!context.fitted.isEmpty()) {
                auto earlier = totalsFromJson(fittedFor(context.fitted, field.name), standard);
                requireFeatures(field, totals[i].size(), earlier.size());
                mergeFeatures(totals[i], std::move(earlier));
            }
            fitted[field.name] = totalsToJson(totals[i], standard);
        }
    }
    context.fitted = fitted;
}

/// As in scikit-learn, a range that is next to nothing divides by one.
double safeRange(double range)
{
    return range < 10 * DBL_EPSILON ? 1 : range;
}

Scaling scalingOf(const Totals &totals, const Settings &settings)
{
    if (totals.count == 0)
        return {};
    if (settings.is("method", "minmax"))
        return {.centre = totals.min, .divisor = safeRange(totals.max - totals.min)};
    if (settings.is("method", "maxabs"))
        return {.divisor = safeRange(std::max(-totals.min, totals.max))};
    if (totals.min == totals.max)
        return {.centre = totals.min};
    const Moments &moments = totals.moments;
    const bool onlyRounding = moments.deviation() <= 2 * DBL_EPSILON * std::abs(moments.centre);
    return {moments.centre, moments.remainder, onlyRounding ? 1 : moments.deviation()};
}

Scalings scalingsFrom(const QJsonObject &fitted, const Settings &settings)
{
    Scalings scalings;
    if (!settings.is("method", "robust")) {
        for (const Totals &totals : totalsFromJson(fitted, settings.is("method", "standard")))
            scalings.push_back(scalingOf(totals, settings));
        return scalings;
    }
    const std::vector<double> medians = figuresFromJson(fitted["median"]);
    std::vector<double> lower = figuresFromJson(fitted["q1"]);
    std::vector<double> upper = figuresFromJson(fitted["q3"]);
    lower.resize(medians.size());
    upper.resize(medians.size());
    for (std::size_t i = 0; i < medians.size(); ++i)
        scalings.push_back({.centre = medians[i], .divisor = safeRange(upper[i] - lower[i])});
    return scalings;
}

DerivedColumn scaledSparse(const Field &field, std::size_t column, Scalings scalings)
{
    return {field, column,
            [column, scalings = std::move(scalings)](const Batch &input,
                                                     Column &scratch) -> const Column & {
                Column &cells = editableValues(input, column, scratch);
                for (std::size_t i = 0; i < cells.indices.size(); ++i) {
                    if (cells.indices[i] < scalings.size())
                        cells.reals[i] /= scalings[cells.indices[i]].divisor;
                }
                return cells;
            }};
}

DerivedColumn scaledBytes(Field field, std::size_t column, Scaling scaling)
{
    field.element = Element::F32;
    return {field, column, [=](const Batch &input, Column &scratch) -> const Column & {
                Column own;
                const Column &cells = input.values(column, own);
                scratch.reset(Type::Tensor);
                scratch.missing = cells.missing;
                scratch.elements.resize(cells.elements.size() * sizeof(float));
                scaleBytes(cells.elements.data(), cells.elements.size(), scaling,
                           reinterpret_cast<float *>(scratch.elements.data()));
                return scratch;
            }};
}

/// The result is of float32 where the elements held no more than that.
DerivedColumn scaledTensor(Field field, std::size_t column, const Scalings &scalings)
{
    const Element given = field.element;
    const bool narrow = given == Element::F32 || elementSize(given) <= 2;
    field.element = narrow ? Element::F32 : Element::F64;
    return {field, column, [=](const Batch &input, Column &scratch) -> const Column & {
                Column &cells = editableValues(input, column, scratch);
                Buffer<double> reals;
                elementsAsReals(cells, given, reals);
                if (scalings.size() == 1)
                    scaleReals(reals.data(), reals.size(), scalings.front());
                for (std::size_t i = 0; scalings.size() > 1 && i < reals.size();) {
                    for (const Scaling &scaling : scalings) {
                        reals[i] = scaling(reals[i]);
                        ++i;
                    }
                }
                cells.elements.resize(cells.size() * field.bytesPerCell());
                if (narrow)
                    std::ranges::copy(reals, reinterpret_cast<float *>(cells.elements.data()));
                else
                    std::ranges::copy(reals, reinterpret_cast<double *>(cells.elements.data()));
                return cells;
            }};
}

DerivedColumn scaledColumn(const Field &field, std::size_t column, Scalings scalings)
{
    if (field.sparse)
        return scaledSparse(field, column, std::move(scalings));
    if (field.type == Type::Tensor && field.element == Element::U8 && scalings.size() == 1)
        return scaledBytes(field, column, scalings.front());
    if (field.type == Type::Tensor)
        return scaledTensor(field, column, scalings);
    return {{.name = field.name, .type = Type::Real},
            column,
            [column, scaling = scalings.front()](const Batch &input,
                                                 Column &scratch) -> const Column & {
                Column &cells = editableReals(input, column, scratch);
                scaleReals(cells.reals.data(), cells.size(), scaling);
                return cells;
            }};
}

std::shared_ptr<Source> applyScale(std::shared_ptr<Source> input, const Settings &settings,
                                   StepContext &context)
{
    if (!context.fitted.isEmpty())
        input = withTextReadAs(Type::Real, input, settings.texts("columns"));
    if (beginFitting(*input, context, tr("Fitting the scaler")))
        fitScaler(*input, settings, context);
    return deriveColumns(input, [settings, fitted = context.fitted](const Schema &schema) {
        const auto columns = settings.columns("columns", schema);
        return replacingColumns(schema, columns, [&](std::size_t i) -> DerivedColumns {
            const Field &field = schema[columns[i]];
            Scalings scalings = scalingsFrom(fittedFor(fitted, field.name), settings);
            requireFeatures(
                field, numberColumn(schema, columns[i], settings.flag("each_element")).features,
                scalings.size());
            return {scaledColumn(field, columns[i], std::move(scalings))};
        });
    });
}

} // namespace

StepKind scaleStep()
{
    using enum Setting::Kind;
    return {
        .name = "scale",
        .title = tr("Scale"),
        .group = "Features",
        .help = tr("Fitted on the training rows alone. Missing values are ignored, and sparse "
                   "columns are not centred."),
        .settings =
            {{"columns", tr("Columns"), Columns, {}, {}, {Type::Integer, Type::Real, Type::Tensor}},
             {"method",
              tr("Method"),
              Choice,
              "standard",
              {{"standard", tr("Standard")},
               {"minmax", tr("Min-max")},
               {"maxabs", tr("Max-abs")},
               {"robust", tr("Robust")}}},
             {"weight",
              tr("Row weights"),
              Column,
              "",
              {},
              {Type::Integer, Type::Real},
              "method",
              {"standard"}},
             {"each_element", tr("Scale each element of a tensor apart"), Flag, false},
             {"together",
              tr("Give all the columns one scale"),
              Flag,
              false,
              {},
              {},
              "method",
              {"standard", "minmax", "maxabs"}}},
        .apply = applyScale,
        .describe = [](const Settings &settings) {
            return tr("%1 scaling of %2")
                .arg(settings.choiceLabel("method"), settings.listed("columns"));
        }};
}

} // namespace riffle
