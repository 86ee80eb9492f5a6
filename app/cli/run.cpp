#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/reading.h"
#include "cli/frame/writing.h"
#include "core/wording.h"
#include "recipe/recipe_file.h"
#include "recipe/training/training.h"
#include "recipe/variation.h"
#include "storage/output_file.h"

#include <QFileInfo>

namespace riffle::cli {

namespace {

/// The old table's column names, if the new one is as wide and has none.
QStringList inheritedNames(const SourceSpec &old, const SourceSpec &fresh, Job &job)
{
    // A pipe cannot be opened twice, and the old file may be gone.
    if (!QFileInfo(old.paths.value(0)).isFile() || !QFileInfo(fresh.paths.first()).isFile())
        return {};
    const auto table = openSource(fresh, job)->schema();
    if (table->named)
        return {};
    const auto model = openSource(old, job)->schema();
    return model->named && model->size() == table->size() ? model->names() : QStringList();
}

class Run final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        const auto addInput = [this](const QString &path) { m_inputs << path; };
        arguments.required("RECIPE", "", m_path, tr("A recipe's JSON file; - is standard input"));
        arguments.repeated("--input", "SOURCE", addInput,
                           tr("Read this instead of the recipe's source"));
        arguments.flag("--refit", m_refit, tr("Fit scalers, fills and categories afresh"));
        arguments.flag("--update", m_update, tr("Merge the rows read into what was fitted"));
        m_reading.declareOptions(arguments);
        m_writing.declare(arguments, Writing::Optional);
        m_writing.declareRecipe(arguments);
    }

    void run(Job &job) override
    {
        if (m_refit && m_update)
            throw Error::wrongCall(tr("--refit and --update exclude each other."));
        const Recipe recipe = adjusted(loadRecipe(m_path), job);
        if (recipe.output.path.isEmpty())
            throw Error::wrongCall(tr("The recipe names no output."), tr("Give -o OUT."));
        requireNotAnInput(recipe.output.path, {m_path});

        const Fitting fitting = m_refit    ? Fitting::Refit
                                : m_update ? Fitting::Update
                                           : Fitting::Keep;
        RunReport run = m_writing.run(recipe, job, fitting);
        if (fitting != Fitting::Keep && run.recipe.steps != recipe.steps
            && recipe.output.training.isEmpty() && !m_writing.savesRecipe())
            run.notes << Note{
                tr("What was fitted holds for this run only. To keep it, add --save-recipe FILE.")};
        Writing::report(run, recipe.output, json);
    }

private:
    Recipe adjusted(Recipe recipe, Job &job) const
    {
        SourceSpec &source = recipe.source;
        const SourceSpec old = source;
        const bool isNew = !m_inputs.isEmpty() && !isSameFile(m_inputs.first(), old.paths.value(0));
        // A member's name and a label file belong to the old file; the way to read its text carries
        // over.
        if (isNew)
            source.options.member = source.options.labelFile = QString();
        if (!m_inputs.isEmpty())
            source.paths = m_inputs;
        if (source.paths.isEmpty())
            throw Error::wrongCall(tr("The recipe names no source."), tr("Give --input SOURCE."));
        source.options = source.options.with(m_reading.spec().options.toJson());
        recipe.output = overridden(recipe.output, m_writing.output());
        if (isNew && source.options.names.isEmpty())
            source.options.names = inheritedNames(old, source, job);
        return isNew && !m_refit && !m_update ? withoutTestFile(recipe) : recipe;
    }

    QString m_path;
    QStringList m_inputs;
    bool m_refit = false;
    bool m_update = false;
    Reading m_reading;
    Writing m_writing;
};

} // namespace

std::unique_ptr<Command> runCommand()
{
    return std::make_unique<Run>();
}

} // namespace riffle::cli
