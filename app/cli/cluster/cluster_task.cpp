#include "cli/cluster/redirect.h"
#include "cli/command.h"
#include "cli/frame/console.h"
#include "cluster/cluster_run.h"
#include "core/wording.h"
#include "recipe/recipe_file.h"

#include <QJsonArray>

namespace riffle::cli {

namespace {

QJsonObject stateAsJson(const ClusterPlan &plan, const NextRound &next)
{
    return {{"folder", plan.folder.path()},
            {"round", qint64(next.round)},
            {"pieces", qint64(plan.pieces())},
            {"exchange", next.exchange}};
}

QJsonObject stateAsJson(const ClusterPlan &plan, const ClusterReport &report)
{
    tell(report.notes);
    if (plan.goal == Goal::Statistics)
        return report.figures;
    QJsonArray notes;
    for (const Note &note : report.notes)
        notes << note.text;
    return {{"output", plan.recipe.output.path},
            {"rows_read", qint64(report.rowsRead)},
            {"rows_written", qint64(report.rowsWritten)},
            {"rows_set_aside", qint64(report.rowsSetAside)},
            {"rows_filtered", qint64(report.rowsRead - report.rowsSetAside - report.rowsWritten)},
            {"notes", notes}};
}

void printStateAfter(const ClusterPlan &plan, std::size_t round, Job &job)
{
    printJson(std::visit([&](const auto &state) { return stateAsJson(plan, state); },
                         finishRound(plan, round, job)));
}

class ClusterTask final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        arguments.required("ACTION", "", m_action, tr("begin, work, receive or merge"));
        arguments.required("PATH", "", m_path,
                           tr("The recipe to begin with, and then the folder of the run"));
        arguments.option("--round", "N", m_round, tr("The round that is due"));
        arguments.option("--piece", "N", m_piece, tr("The piece of the table, from 0"));
        Arguments beginning = arguments.under("Beginning");
        beginning.option("-o,--output", "OUT", m_output,
                         tr("Write here, not where the recipe says"));
        beginning.flag("--force", m_force, tr("Replace an earlier result"));
        beginning.flag("--refit", m_refit, tr("Fit scalers, fills and categories afresh"));
        beginning.flag("--stats", m_statistics, tr("Only summarise the recipe's source"));
    }

    void run(Job &job) override
    {
        if (m_action == u"begin")
            printStateAfter(planned(job), 0, job);
        else if (m_action == u"work")
            runTask(ClusterPlan::load(m_path), m_round, m_piece, job);
        else if (m_action == u"receive")
            receiveRows(ClusterPlan::load(m_path), m_round, m_piece, job);
        else if (m_action == u"merge")
            printStateAfter(ClusterPlan::load(m_path), m_round, job);
        else
            throw Error::wrongCall(tr("“%1” is no action.").arg(m_action),
                                   tr("See riffle-cli cluster-task --help."));
    }

private:
    /// The folder of the run is on the result's file system, so that parts only need renaming.
    ClusterPlan planned(Job &job) const
    {
        Recipe recipe = redirected(loadRecipe(m_path), m_output);
        recipe.output.options.overwrite = m_force;
        if (m_refit)
            recipe.steps = unfitted(recipe.steps);
        const QFileInfo result(recipe.output.path.isEmpty() ? m_path : recipe.output.path);
        return ClusterPlan::make(recipe, m_statistics ? Goal::Statistics : Goal::Result,
                                 result.isDir() ? result.filePath() : result.path(), job);
    }

    QString m_action;
    QString m_path;
    std::uint64_t m_round = 0;
    std::uint64_t m_piece = 0;
    QString m_output;
    bool m_force = false;
    bool m_refit = false;
    bool m_statistics = false;
};

} // namespace

std::unique_ptr<Command> clusterTaskCommand()
{
    return std::make_unique<ClusterTask>();
}

} // namespace riffle::cli
