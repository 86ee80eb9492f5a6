#include "cli/cluster/redirect.h"
#include "cli/command.h"
#include "cli/frame/console.h"
#include "cluster/job_folder.h"
#include "core/wording.h"
#include "recipe/recipe_file.h"

namespace riffle::cli {

namespace {

class Cluster final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        const auto addInput = [this](const QString &path) { m_inputs << path; };
        arguments.required("RECIPE", "", m_path, tr("A recipe's JSON file; - is standard input"));
        arguments.required("-o,--output", "FOLDER", m_folder,
                           tr("Where to put the recipe, the driver and submit.sh"));
        arguments.repeated("--input", "SOURCE", addInput,
                           tr("Have the job read this instead of the recipe's source"));
        arguments.option(
            "--result", "OUT", m_result,
            tr("Have the job write this folder of parts, in the format of its ending"));
        arguments.flag("--refit", m_refit,
                       tr("Have the job fit scalers, fills and categories afresh"));
        arguments.flag("--force", m_force, tr("Replace an earlier job in FOLDER"));
        arguments.footer(
            tr("It prints the spark-submit line. Every machine of the cluster needs "
               "riffle-cli,\nand must see the source and the result under the same paths."));
    }

    void run(Job &) override
    {
        Recipe recipe = redirected(loadRecipe(m_path), m_result);
        if (recipe.output.path.isEmpty())
            throw Error::wrongCall(tr("The recipe names no output."), tr("Give --result OUT."));
        if (!m_inputs.isEmpty())
            recipe.source.paths = m_inputs;
        if (m_refit)
            recipe.steps = unfitted(recipe.steps);
        else if (!m_inputs.isEmpty() && recipe.steps != unfitted(recipe.steps))
            tell(tr(
                "The job keeps what the recipe has fitted. To fit on its own rows, add --refit."));
        exportForCluster(recipe, m_folder, m_force);
        if (json)
            printJson(QJsonObject{{"output", m_folder}, {"submit", submitLine(m_folder)}});
        else
            printLine(submitLine(m_folder));
    }

private:
    QString m_path;
    QString m_folder;
    QStringList m_inputs;
    QString m_result;
    bool m_refit = false;
    bool m_force = false;
};

} // namespace

std::unique_ptr<Command> clusterCommand()
{
    return std::make_unique<Cluster>();
}

} // namespace riffle::cli
