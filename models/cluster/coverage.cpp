#include "cluster/coverage.h"

#include "core/wording.h"
#include "recipe/training/training.h"
#include "storage/open_input.h"

namespace riffle {

namespace {

void requireClusterOutput(const Output &output)
{
    if (output.path.isEmpty())
        throw Error::wrongCall(tr("The recipe names no output."), tr("Say where to write."));
    if (output.path == u"-")
        throw Error::wrongCall(tr("A cluster writes a folder of parts, and not standard output."));
    if (!output.training.isEmpty() && output.format.isEmpty()
        && !namesOneTable(QFileInfo(output.path).fileName())) {
        throw Error::wrongCall(tr("A cluster writes a table, and no training arrays."),
                               tr("Give the result a name such as ready.parquet."));
    }
    formatForOutput(QDir::cleanPath(output.path), output.format);
}

} // namespace

std::optional<RowEffect> rowEffectOf(const QString &kind)
{
    static const QStringList keeping{"keep",       "drop",    "rename", "retype",       "compute",
                                     "date-parts", "replace", "trim",   "mark-missing", "fill",
                                     "one-hot",    "ordinal", "hash",   "bag-of-words", "scale",
                                     "split",      "folds",   "tensor"};
    static const QStringList thinning{"filter", "drop-missing", "first", "sample", "balance"};
    if (keeping.contains(kind))
        return RowEffect::Keeps;
    if (thinning.contains(kind))
        return RowEffect::Thins;
    return kind == u"shuffle" ? std::optional(RowEffect::Exchanges) : std::nullopt;
}

void requireClusterSource(const SourceSpec &source)
{
    if (source.paths.isEmpty() || source.paths.contains(u"-") || source.options.follow
        || std::ranges::any_of(source.paths, isPipe)) {
        throw Error::wrongCall(tr("A cluster reads files that are complete."),
                               tr("Save the rows where all its machines can read them."));
    }
}

void requireClusterSteps(const QList<Step> &steps)
{
    QStringList refused;
    for (qsizetype place = 0; place < steps.size(); ++place) {
        const Step &step = steps[place];
        if (!step.enabled)
            continue;
        const StepKind &kind = stepKind(step.kind);
        if (rowEffectOf(kind.name)) [[maybe_unused]]
            const Settings checked(kind.settings, step.settings);
        else
            refused << tr("“%1” (step %2)").arg(kind.name, grouped(std::uint64_t(place) + 1));
    }
    if (!refused.isEmpty()) {
        throw Error::wrongCall(tr("A cluster cannot run %1.").arg(refused.join(u", ")),
                               tr("Take such steps out of the recipe, and run them on one machine "
                                  "before or after it."));
    }
}

void requireClusterRecipe(const Recipe &recipe)
{
    requireClusterSteps(recipe.steps);
    requireClusterSource(recipe.source);
    requireClusterOutput(recipe.output);
}

} // namespace riffle
