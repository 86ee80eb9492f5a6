#include "recipe/training/plan/draft.h"

#include "core/wording.h"

#include <QJsonArray>

#include <cfloat>

namespace riffle {

QStringList PlanDraft::names(const std::vector<std::size_t> &columns) const
{
    QStringList all;
    for (const std::size_t column : columns)
        all << name(column);
    return all;
}

void PlanDraft::addStep(const QString &kind, const QStringList &columns, QJsonObject settings,
                        const QString &sentence)
{
    if (columns.isEmpty())
        return;
    settings["columns"] = QJsonArray::fromStringList(columns);
    plan.recipe.steps.append({kind, settings});
    if (!sentence.isEmpty())
        plan.summary << sentence.arg(listedNames(columns));
}

void PlanDraft::stop(std::size_t column, const QString &cause, const QString &remedy,
                     const QList<Fix> &fixes)
{
    plan.stops << Error({.column = name(column)}, cause, remedy, fixes);
}

void PlanDraft::checkColumn(std::size_t column)
{
    if (const auto doubt = survey.doubtAbout(column))
        plan.stops << Error({}, doubt->text, tr("Say how to read it, or leave it out."),
                            doubt->fixes);
    const Totals &totals = survey.totals(column);
    if (totals.count > 0 && !isTextual(survey.type(column))
        && std::max(-totals.min, totals.max) > FLT_MAX) {
        stop(column, tr("It holds a value too large for float32."),
             tr("Mark it as missing, clip it or take its log1p in a computed column, or leave the "
                "column out."));
    }
}

bool hasStep(const Recipe &recipe, QStringView kind)
{
    return std::ranges::any_of(recipe.steps,
                               [&](const Step &step) { return step.enabled && step.kind == kind; });
}

} // namespace riffle
