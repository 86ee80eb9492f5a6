#include "steps/columns/retype.h"

#include "core/value_text.h"
#include "core/wording.h"
#include "formats/survey/narrow_numbers.h"
#include "formats/values/parse_column.h"
#include "steps/derive/cells.h"
#include "steps/kinds.h"

#include <QSet>

namespace riffle {

namespace {

/// Between types that are held as numbers and mean the same, no text is needed.
DerivedColumn::Make directConversion(std::size_t column, Type from, Type to)
{
    const auto integersAs = [=](auto convert) {
        return [=](const Batch &input, Column &scratch) -> const Column & {
            Column &cells = editableValues(input, column, scratch);
            cells.type = to;
            std::ranges::transform(cells.integers, cells.integers.begin(), convert);
            return cells;
        };
    };
    if (to == Type::Real && (from == Type::Integer || from == Type::Boolean)) {
        return [=](const Batch &input, Column &scratch) -> const Column & {
            return editableReals(input, column, scratch);
        };
    }
    if (from == Type::Boolean && to == Type::Integer)
        return integersAs(std::identity());
    if (from == Type::Date && to == Type::DateTime)
        return integersAs([](std::int64_t days) { return days * microsecondsPerDay; });
    if (from == Type::DateTime && to == Type::Date)
        return integersAs(dayOfMoment);
    if (!isTextual(to))
        return {};
    return [=](const Batch &input, Column &scratch) -> const Column & {
        Column &cells = editableTexts(input, column, scratch);
        cells.type = to;
        for (std::size_t row = 0; row < cells.size(); ++row) {
            if (cells.missing[row])
                cells.setMissing(row);
        }
        return cells;
    };
}

DerivedColumn::Make parsing(std::size_t column, const Field &from, const Field &to, Misfits misfits,
                            const QString &file)
{
    return [=](const Batch &input, Column &scratch) -> const Column & {
        Column own;
        Column spelled;
        const Column *texts = &input.values(column, own);
        if (!isTextual(from.type)) {
            formatValues(*texts, from, spelled);
            texts = &spelled;
        }
        const Spelling spelling{.type = to.type, .chosen = true};
        scratch.reset(to.type, texts->size());
        for (std::size_t row = 0; row < texts->size(); ++row) {
            if (parseCell(texts->texts[row], spelling, scratch, row) || misfits == Misfits::Missing)
                continue;
            throw Error({.file = file, .row = input.firstRow + row + 1, .column = to.name},
                        tr("%1 does not fit the type %2.")
                            .arg(quotedExcerpt(texts->texts[row]), typeName(to.type)),
                        tr("Replace such values or mark them as missing first."));
        }
        return scratch;
    };
}

std::shared_ptr<Source> applyRetype(std::shared_ptr<Source> input, const Settings &settings,
                                    StepContext &)
{
    const Type type = *typeNamed(settings.text("type"));
    const Misfits misfits = settings.is("misfits", "stop") ? Misfits::Stop : Misfits::Missing;
    return deriveColumns(input, [=, file = input->name()](const Schema &schema) {
        const auto columns = settings.columns("columns", schema);
        return replacingColumns(schema, columns, [&](std::size_t i) -> DerivedColumns {
            const Field &old = schema[columns[i]];
            Field field = old.type == type ? old : Field{.name = old.name, .type = type};
            field.freeText = type == Type::Text;
            if (isNarrow(field))
                field.element = type == Type::Real ? Element::F64 : Element::I64;
            return {retypedColumn(schema, columns[i], field, misfits, file)};
        });
    });
}

} // namespace

DerivedColumn retypedColumn(const Schema &schema, std::size_t column, const Field &field,
                            Misfits misfits, const QString &file)
{
    const Field &old = schema[column];
    if (old.type == field.type)
        return {field, column};
    if (auto direct = directConversion(column, old.type, field.type))
        return {field, column, std::move(direct), old.type == Type::Integer};
    return {field, column, parsing(column, old, field, misfits, file)};
}

std::shared_ptr<Source> withTextReadAs(Type type, std::shared_ptr<Source> input,
                                       const QStringList &columns)
{
    const auto plan = [type, file = input->name(),
                       names = QSet(columns.begin(), columns.end())](const Schema &schema) {
        DerivedColumns all = unchangedColumns(schema);
        for (std::size_t column = 0; column < schema.size(); ++column) {
            const QString &name = schema[column].name;
            if (schema[column].type == Type::Text && names.contains(name))
                all[column] = retypedColumn(schema, column, {name, type}, Misfits::Stop, file);
        }
        return all;
    };
    return deriveColumns(std::move(input), plan);
}

StepKind retypeStep()
{
    using enum Setting::Kind;
    QList<Setting::Choice> types;
    for (const Type type : plainTypes)
        types.append({typeName(type), typeName(type)});
    return {.name = "retype",
            .title = tr("Change type"),
            .group = "Columns",
            .help =
                tr("Text is read with a decimal point, and dates in a form that leaves no doubt "
                   "about day and month."),
            .settings = {{"columns", tr("Columns"), Columns, {}, {}, plainTypes},
                         {"type", tr("New type"), Choice, "category", types},
                         {"misfits",
                          tr("A cell that does not fit"),
                          Choice,
                          "stop",
                          {{"stop", tr("Is an error")}, {"missing", tr("Becomes missing")}}}},
            .apply = applyRetype,
            .describe = [](const Settings &settings) {
                return tr("Read %1 as %2").arg(settings.listed("columns"), settings.text("type"));
            }};
}

} // namespace riffle
