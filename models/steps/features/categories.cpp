#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/derive/derived_columns.h"
#include "steps/features/fitted.h"
#include "steps/fit/dictionary.h"
#include "steps/fit/value_counts.h"
#include "steps/kinds.h"

namespace riffle {

namespace {

constexpr std::size_t mostCategories = 100'000;

/// Categories stay as they are on an update, so that a model's inputs keep their meaning.
std::vector<ValueCounts> fitCategories(Source &input, const Settings &settings, std::size_t most,
                                       StepContext &context)
{
    if (!context.fitted.isEmpty() || !beginFitting(input, context, tr("Counting categories")))
        return {};
    const auto schema = input.schema();
    const auto columns = settings.columns("columns", *schema);
    auto counts = countValues(input, columns, most, context.job);
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const Field &field = (*schema)[columns[i]];
        QJsonArray values;
        for (const std::string &value : inNaturalOrder(counts[i].commonest, field))
            values.append(toQString(value));
        context.fitted[field.name] =
            QJsonObject{{"values", values}, {"other", !counts[i].isComplete()}};
    }
    return counts;
}

std::vector<std::string> categoriesOf(const QJsonObject &fitted)
{
    std::vector<std::string> values;
    for (const auto &value : fitted["values"].toArray())
        values.push_back(value.toString().toStdString());
    return values;
}

/// Each cell's place among the fitted values, and -1 for any other value.
DerivedColumn codedColumn(const Field &field, std::size_t column, const QJsonObject &fitted)
{
    const auto categories = std::make_shared<const Dictionary>(categoriesOf(fitted));
    return {{.name = field.name, .type = Type::Integer},
            column,
            [=](const Batch &input, Column &scratch) -> const Column & {
                Buffer<std::int32_t> codes;
                const Column &values = input.values(column, scratch);
                categories->findAll(values, codes);
                if (!isTextual(values.type) && std::ranges::count(codes, Dictionary::absent) > 0) {
                    // In another file, the same values may have been read as text.
                    const Column &texts = input.texts(column, scratch);
                    for (std::size_t row = 0; row < codes.size(); ++row) {
                        if (codes[row] == Dictionary::absent)
                            codes[row] = categories->find(texts.texts[row]);
                    }
                }
                scratch.reset(Type::Integer, codes.size());
                for (std::size_t row = 0; row < codes.size(); ++row) {
                    scratch.missing[row] = codes[row] == Dictionary::missing;
                    scratch.integers[row] = scratch.missing[row] ? 0 : codes[row];
                }
                return scratch;
            }};
}

std::shared_ptr<Source> withCodes(std::shared_ptr<Source> input, const Settings &settings,
                                  const QJsonObject &fitted, bool remembered)
{
    return deriveColumns(std::move(input), [=](const Schema &schema) {
        const auto columns = settings.columns("columns", schema);
        return replacingColumns(schema, columns, [&](std::size_t i) -> DerivedColumns {
            const Field &field = schema[columns[i]];
            DerivedColumn coded = codedColumn(field, columns[i], fittedFor(fitted, field.name));
            coded.remembered = remembered;
            return {coded};
        });
    });
}

DerivedColumn indicatorOf(const QString &name, std::size_t column, std::int64_t code)
{
    return {{.name = name, .type = Type::Integer},
            std::nullopt,
            [=](const Batch &input, Column &scratch) -> const Column & {
                const Column &codes =
                    input.values(column, scratch); // Remembered, so not `scratch`.
                scratch.reset(Type::Integer, codes.size());
                for (std::size_t row = 0; row < codes.size(); ++row)
                    scratch.integers[row] = int(codes.integers[row] == code) & ~codes.missing[row];
                return scratch;
            }};
}

std::shared_ptr<Source> applyOneHot(std::shared_ptr<Source> input, const Settings &settings,
                                    StepContext &context)
{
    constexpr std::uint64_t mostIndicators = 10'000;
    if (settings.count("most") < 1 || settings.count("most") > mostIndicators) {
        throw Error::wrongCall(
            tr("One-hot encoding takes from 1 to %1 values a column.").arg(grouped(mostIndicators)),
            tr("For more, use hashed encoding."));
    }
    fitCategories(*input, settings, settings.count("most"), context);
    const QJsonObject fitted = context.fitted;
    return deriveColumns(withCodes(input, settings, fitted, true), [=](const Schema &schema) {
        const auto columns = settings.columns("columns", schema);
        return replacingColumns(schema, columns, [&](std::size_t i) {
            const QString &name = schema[columns[i]].name;
            const QJsonObject categories = fittedFor(fitted, name);
            DerivedColumns indicators;
            const auto add = [&](const QString &value, std::int64_t code) {
                indicators.push_back(indicatorOf(name + QChar(u'=') + value, columns[i], code));
            };
            for (const std::string &value : categoriesOf(categories))
                add(toQString(value), std::int64_t(indicators.size()));
            if (categories["other"].toBool())
                add(QStringLiteral("other"), Dictionary::absent);
            return indicators;
        });
    });
}

std::shared_ptr<Source> applyOrdinal(std::shared_ptr<Source> input, const Settings &settings,
                                     StepContext &context)
{
    const auto counts = fitCategories(*input, settings, mostCategories, context);
    if (!std::ranges::all_of(counts, &ValueCounts::isComplete)) {
        throw Error::wrongCall(
            tr("Ordinal encoding takes at most %1 values a column.").arg(grouped(mostCategories)),
            tr("For more, use hashed encoding."));
    }
    return withCodes(input, settings, context.fitted, false);
}

} // namespace

StepKind oneHotStep()
{
    using enum Setting::Kind;
    return {.name = "one-hot",
            .title = tr("One-hot encoding"),
            .group = "Features",
            .help = tr("A column of 0 and 1 for each of the commonest training values, and “other” "
                       "if there are more. An unseen value counts as “other” where that column "
                       "exists, and is all zeros otherwise, as a missing one is."),
            .settings = {{"columns", tr("Columns"), Columns, {}, {}, plainTypes},
                         {"most", tr("Most values"), Count, 100}},
            .apply = applyOneHot,
            .describe = [](const Settings &settings) {
                return tr("One-hot encode %1").arg(settings.listed("columns"));
            }};
}

StepKind ordinalStep()
{
    return {.name = "ordinal",
            .title = tr("Ordinal encoding"),
            .group = "Features",
            .help =
                tr("Numbers the training values from 0, in their order. An unseen value is -1."),
            .settings = {{"columns", tr("Columns"), Setting::Kind::Columns, {}, {}, plainTypes}},
            .apply = applyOrdinal,
            .describe = [](const Settings &settings) {
                return tr("Number the values of %1").arg(settings.listed("columns"));
            }};
}

} // namespace riffle
