#include "core/wording.h"
#include "steps/columns/formula.h"
#include "steps/derive/derived_columns.h"
#include "steps/kinds.h"

#include <cmath>

namespace riffle {

namespace {

std::shared_ptr<Source> applyCompute(std::shared_ptr<Source> input, const Settings &settings,
                                     StepContext &)
{
    return deriveColumns(std::move(input), [=](const Schema &schema) {
        const auto make = [formula = parseFormula(settings.text("formula"), schema)](
                              const Batch &batch, Column &scratch) -> const Column & {
            scratch.reset(Type::Real, batch.rows());
            formula(batch, scratch.reals);
            for (std::size_t row = 0; row < scratch.size(); ++row) {
                if (!std::isfinite(scratch.reals[row]))
                    scratch.setMissing(row);
            }
            return scratch;
        };
        const auto replaced = schema.find(settings.text("name"));
        DerivedColumns columns = unchangedColumns(schema);
        (replaced ? columns[*replaced] : columns.emplace_back()) = {
            {.name = settings.text("name"), .type = Type::Real}, replaced, make};
        return columns;
    });
}

} // namespace

StepKind computeStep()
{
    return {.name = "compute",
            .title = tr("Computed column"),
            .group = "Columns",
            .help = tr("Arithmetic on columns, with log1p, clip and other functions. A column of "
                       "that name is replaced. An undefined or infinite result is missing."),
            .settings = {{.name = "name", .label = tr("Name")},
                         {.name = "formula",
                          .label = tr("Formula"),
                          .hint = QStringLiteral("clip(log1p(price / area), 0, 10)")}},
            .apply = applyCompute,
            .describe = [](const Settings &settings) {
                return tr("%1 = %2").arg(settings.text("name"), settings.text("formula"));
            }};
}

} // namespace riffle
