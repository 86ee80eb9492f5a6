#include "core/wording.h"
#include "steps/derive/derived_columns.h"
#include "steps/kinds.h"
#include "steps/parts.h"

namespace riffle {

namespace {

std::shared_ptr<Source> applyKeep(std::shared_ptr<Source> input, const Settings &settings,
                                  StepContext &)
{
    return deriveColumns(std::move(input), [=](const Schema &schema) {
        std::vector<std::size_t> kept = settings.columns("columns", schema);
        // Losing the split unnoticed would let later steps be fitted on test rows.
        if (const auto parts = partColumn(schema); parts && std::ranges::count(kept, *parts) == 0)
            kept.push_back(*parts);
        DerivedColumns columns;
        for (const std::size_t column : kept)
            columns.push_back({schema[column], column});
        return columns;
    });
}

std::shared_ptr<Source> applyDrop(std::shared_ptr<Source> input, const Settings &settings,
                                  StepContext &)
{
    return deriveColumns(std::move(input), [=](const Schema &schema) {
        return replacingColumns(schema, settings.columns("columns", schema),
                                [](std::size_t) { return DerivedColumns(); });
    });
}

std::shared_ptr<Source> applyRename(std::shared_ptr<Source> input, const Settings &settings,
                                    StepContext &)
{
    return deriveColumns(std::move(input), [=](const Schema &schema) {
        const std::size_t column = settings.column("column", schema);
        const QString name = settings.text("name");
        if (name.trimmed().isEmpty() || schema.find(name).value_or(column) != column) {
            throw Error::wrongCall(
                tr("The name “%1” is blank, or another column has it.").arg(name),
                tr("Choose another name."));
        }
        DerivedColumns columns = unchangedColumns(schema);
        columns[column].field.name = name;
        return columns;
    });
}

} // namespace

StepKind keepColumnsStep()
{
    return {.name = "keep",
            .title = tr("Keep columns"),
            .group = "Columns",
            .help =
                tr("Keeps these columns, in this order. The column that a split added stays too."),
            .settings = {{"columns", tr("Columns"), Setting::Kind::Columns}},
            .apply = applyKeep,
            .describe = [](const Settings &settings) {
                return tr("Keep %1").arg(settings.listed("columns"));
            }};
}

StepKind dropColumnsStep()
{
    return {.name = "drop",
            .title = tr("Drop columns"),
            .group = "Columns",
            .settings = {{"columns", tr("Columns"), Setting::Kind::Columns}},
            .apply = applyDrop,
            .describe = [](const Settings &settings) {
                return tr("Drop %1").arg(settings.listed("columns"));
            }};
}

StepKind renameStep()
{
    return {.name = "rename",
            .title = tr("Rename a column"),
            .group = "Columns",
            .settings = {{"column", tr("Column"), Setting::Kind::Column},
                         {"name", tr("New name"), Setting::Kind::Text}},
            .apply = applyRename,
            .describe = [](const Settings &settings) {
                return tr("Rename %1 to %2").arg(settings.text("column"), settings.text("name"));
            }};
}

} // namespace riffle
