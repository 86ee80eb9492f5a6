#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/derive/derived_columns.h"
#include "steps/fit/dictionary.h"
#include "steps/kinds.h"

namespace riffle {

namespace {

/// What to look for, and what takes its place; nothing stands for a missing value.
using Replacements = QList<std::pair<QString, std::optional<QString>>>;

/// Cells are matched by value, so -200 finds -200.0. What cannot occur in the column is passed
/// over.
DerivedColumn replacedColumn(Field field, std::size_t column, const Replacements &replacements)
{
    Column tried;
    tried.reset(field.type, 1);
    for (const auto &[from, to] : replacements) {
        if (to && field.type == Type::Integer && !storeCell(to->toStdString(), tried, 0))
            field.type = Type::Real;
    }
    const auto sought = std::make_shared<Dictionary>();
    const auto substitutes = std::make_shared<std::vector<Column>>();
    std::vector<std::string> labels = field.labels;
    for (const auto &[from, to] : replacements) {
        Buffer<std::int32_t> code;
        tried.reset(field.type, 1);
        storeCell(from.toStdString(), tried, 0);
        sought->addAll(tried, code);
        if (substitutes->size() == sought->size())
            continue;
        Column &substitute = substitutes->emplace_back(cellFor(field, to.value_or(QString())));
        if (!to)
            substitute.setMissing(0);
        std::erase(labels, from.toStdString());
    }
    for (const Column &substitute : *substitutes) {
        if (!field.labels.empty() && !substitute.missing[0]
            && std::ranges::count(labels, substitute.texts[0]) == 0)
            labels.emplace_back(substitute.texts[0]);
    }
    field.labels = labels;

    const auto make = [=, type = field.type](const Batch &input,
                                             Column &scratch) -> const Column & {
        Column &cells = type == Type::Real ? editableReals(input, column, scratch)
                                           : editableValues(input, column, scratch);
        Buffer<std::int32_t> codes;
        sought->findAll(cells, codes);
        for (std::size_t row = 0; row < codes.size(); ++row) {
            if (codes[row] >= 0)
                setCell(cells, row, (*substitutes)[codes[row]]);
        }
        return cells;
    };
    return {.field = field, .origin = column, .make = make, .keepsSpelling = true};
}

std::shared_ptr<Source> withReplacements(std::shared_ptr<Source> input, const Settings &settings,
                                         const Replacements &replacements)
{
    return deriveColumns(std::move(input), [=](const Schema &schema) {
        const auto columns = settings.columns("columns", schema);
        return replacingColumns(schema, columns, [&](std::size_t i) -> DerivedColumns {
            return {replacedColumn(schema[columns[i]], columns[i], replacements)};
        });
    });
}

std::shared_ptr<Source> applyReplace(std::shared_ptr<Source> input, const Settings &settings,
                                     StepContext &)
{
    Replacements replacements;
    const QJsonObject pairs = settings.value("values").toObject();
    for (const QString &from : pairs.keys())
        replacements.append({from, pairs[from].toString()});
    return withReplacements(std::move(input), settings, replacements);
}

QString describeReplace(const Settings &settings)
{
    QStringList pairs;
    const QJsonObject values = settings.value("values").toObject();
    for (const QString &from : values.keys())
        pairs << tr("“%1” with “%2”").arg(from, values[from].toString());
    return tr("Replace %1 in %2").arg(listedNames(pairs, 1), settings.listed("columns"));
}

std::shared_ptr<Source> applyMarkMissing(std::shared_ptr<Source> input, const Settings &settings,
                                         StepContext &)
{
    Replacements replacements;
    for (const QString &value : settings.texts("values"))
        replacements.append({value, std::nullopt});
    return withReplacements(std::move(input), settings, replacements);
}

/// `characters` are whole UTF-8 sequences.
std::string_view withoutEnds(std::string_view text, const std::vector<std::string> &characters)
{
    for (std::size_t before = SIZE_MAX; text.size() < before;) {
        before = text.size();
        for (const std::string &character : characters) {
            if (text.starts_with(character))
                text.remove_prefix(character.size());
            if (text.ends_with(character))
                text.remove_suffix(character.size());
        }
    }
    return text;
}

DerivedColumn trimmedColumn(Field field, std::size_t column,
                            const std::vector<std::string> &characters)
{
    for (const std::string &label : std::exchange(field.labels, {})) {
        if (const auto bare = withoutEnds(label, characters);
            !std::ranges::count(field.labels, bare))
            field.labels.emplace_back(bare);
    }
    return {field, column, [=](const Batch &input, Column &scratch) -> const Column & {
                Column &cells = editableValues(input, column, scratch);
                for (std::string_view &text : cells.texts)
                    text = withoutEnds(text, characters);
                return cells;
            }};
}

std::shared_ptr<Source> applyTrim(std::shared_ptr<Source> input, const Settings &settings,
                                  StepContext &)
{
    std::vector<std::string> characters{" ", "\t", "\r", "\n", "\u00a0"};
    for (const char32_t character : settings.text("also").toStdU32String())
        characters.push_back(QString::fromUcs4(&character, 1).toStdString());
    return deriveColumns(std::move(input), [=](const Schema &schema) {
        const auto columns = settings.columns("columns", schema);
        return replacingColumns(schema, columns, [&](std::size_t i) -> DerivedColumns {
            return {trimmedColumn(schema[columns[i]], columns[i], characters)};
        });
    });
}

} // namespace

StepKind replaceStep()
{
    return {.name = "replace",
            .title = tr("Replace values"),
            .group = "Values",
            .help = tr("Replaces whole cells. Numbers and dates are matched by value."),
            .settings = {{"columns", tr("Columns"), Setting::Kind::Columns, {}, {}, plainTypes},
                         {"values", tr("Values"), Setting::Kind::Pairs}},
            .apply = applyReplace,
            .describe = describeReplace};
}

StepKind markMissingStep()
{
    return {.name = "mark-missing",
            .title = tr("Mark values as missing"),
            .group = "Values",
            .help = tr("For stand-ins such as -999 or “unknown”."),
            .settings = {{"columns", tr("Columns"), Setting::Kind::Columns, {}, {}, plainTypes},
                         {"values", tr("Values"), Setting::Kind::Texts}},
            .apply = applyMarkMissing,
            .describe = [](const Settings &settings) {
                return tr("Mark %1 as missing in %2")
                    .arg(settings.listed("values"), settings.listed("columns"));
            }};
}

StepKind trimStep()
{
    using enum Setting::Kind;
    return {.name = "trim",
            .title = tr("Trim text"),
            .group = "Values",
            .help = tr("Removes blanks, and any other characters given, from both ends."),
            .settings = {{"columns", tr("Columns"), Columns, {}, {}, {Type::Text, Type::Category}},
                         {"also", tr("Other characters"), Text, ""}},
            .apply = applyTrim,
            .describe = [](const Settings &settings) {
                return tr("Trim %1").arg(settings.listed("columns"));
            }};
}

} // namespace riffle
