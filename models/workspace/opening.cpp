#include "workspace/opening.h"

#include "core/resources.h"
#include "recipe/recipe_file.h"
#include "recipe/runner.h"
#include "recipe/sample.h"
#include "workspace/recipe/recovery.h"

#include <QDir>

namespace riffle {

void Opening::open(const QStringList &paths)
{
    try {
        if (paths.size() == 1 && isRecipeFile(paths.front())) {
            const Recipe recipe = loadRecipe(paths.front());
            for (const Step &step : recipe.steps) // A list of steps has no place for errors.
                describeStep(step);
            m_workspace.open({.spec = recipe.source,
                              .recipe = recipe,
                              .recipeFile = QFileInfo(paths.front()).absoluteFilePath()});
        } else if (!paths.isEmpty()) {
            m_workspace.open({.spec = {paths}});
        }
    } catch (const Error &error) {
        emit failed(error);
    }
}

void Opening::openSample()
{
    if (!m_workspace.jobs().jobsFor(this).isEmpty())
        return;
    m_workspace.jobs().add(tr("Generating the sample"), this, [this](Job &job) -> Delivery {
        const QDir folder(cacheFolder() + "/sample-" RIFFLE_VERSION);
        const QString path = folder.filePath(sampleFileName);
        const auto sample = sampleSource();
        if (!QFileInfo::exists(path)) {
            folder.mkpath(".");
            runRecipe({.output = {.path = path, .options = {.overwrite = true}}}, sample, job);
        }
        return [this, path, notes = sample->notes()] {
            m_workspace.open({.spec = {{path}}, .label = "vehicle", .notes = notes});
        };
    });
}

void Opening::recoverUnsaved()
{
    for (const Recipe &recipe : takeRecoveredRecipes()) {
        m_workspace.open({.spec = recipe.source,
                          .notes = {{tr("These steps were not saved when Riffle last stopped, and "
                                        "have been recovered.")}},
                          .recipe = recipe});
    }
}

} // namespace riffle
