#include "cluster/job_folder.h"

#include "cluster/coverage.h"
#include "cluster/plan.h"
#include "commands/shell_command.h"
#include "core/wording.h"
#include "storage/staging.h"
#include "storage/whole_file.h"

#include <QJsonDocument>

namespace riffle {

namespace {

const QString jobRecipeName = QStringLiteral("recipe.json");
const QString driverName = QStringLiteral("riffle_spark.py");
const QString scriptName = QStringLiteral("submit.sh");

/// Recipes are saved with relative paths, but a job is often copied to where it is submitted.
QByteArray withAbsolutePaths(const Recipe &recipe)
{
    return QJsonDocument(Recipe::fromJson(recipe.toJson(), QDir::currentPath()).toJson()).toJson();
}

} // namespace

void exportForCluster(const Recipe &recipe, const QString &folder, bool overwrite)
{
    requireClusterRecipe(recipe);
    if (QDir(folder).absolutePath() == QDir(recipe.output.path).absolutePath())
        throw Error::wrongCall(tr("The job and its result cannot share a folder."));
    const QStringList names{driverName, scriptName, jobRecipeName};
    for (const QString &name : names) {
        if (const QString path = QDir(folder).filePath(name); !overwrite && QFile::exists(path))
            throw Error({.file = path}, tr("It exists already."),
                        tr("Choose another folder, or replace it (--force)."));
    }

    Staging staging(folder);
    const QDir staged = staging.folder();
    writeWhole(staged.filePath(jobRecipeName), withAbsolutePaths(recipe));
    for (const QString &name : {driverName, scriptName})
        writeWhole(staged.filePath(name), readWhole(":/cluster/" + name));
    QFile script(staged.filePath(scriptName));
    script.setPermissions(script.permissions() | QFile::ExeOwner | QFile::ExeGroup
                          | QFile::ExeOther);
    staging.commit(names, {}, overwrite);
}

QString submitLine(const QString &folder)
{
    const QDir job(folder);
    return QStringLiteral("spark-submit %1 %2")
        .arg(shellWord(job.absoluteFilePath(driverName)),
             shellWord(job.absoluteFilePath(jobRecipeName)));
}

} // namespace riffle
