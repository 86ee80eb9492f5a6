#include "cluster/plan.h"

#include "cluster/coverage.h"
#include "core/value_bytes.h"
#include "formats/opening/table_parts.h"
#include "recipe/shards/write_shards.h"
#include "storage/output_file.h"
#include "storage/whole_file.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QUuid>

namespace riffle {

namespace {

QByteArray thisBuild()
{
    return RIFFLE_VERSION " for " + QSysInfo::buildAbi().toLatin1();
}

QJsonObject passedJson(ValueBytes &pass, const QJsonObject &json)
{
    QByteArray text = QJsonDocument(json).toJson(QJsonDocument::Compact);
    pass(text);
    return QJsonDocument::fromJson(text).object();
}

} // namespace

static void passParts(ValueBytes &pass, PlannedPart &part)
{
    pass(part.file, part.name, part.bytes, part.modified);
}

static void passParts(ValueBytes &pass, ClusterPlan &plan)
{
    bool overwrite = plan.recipe.output.options.overwrite;
    pass(plan.goal, plan.parts, overwrite);
    plan.recipe = Recipe::fromJson(passedJson(pass, plan.recipe.toJson()));
    plan.recipe.output.options.overwrite = overwrite;
    plan.partOptions = ReadOptions::fromJson(passedJson(pass, plan.partOptions.toJson()));
}

PlannedPart PlannedPart::of(const QString &file, const QString &name)
{
    const QFileInfo info(file);
    return {file, name, info.size(), info.lastModified().toMSecsSinceEpoch()};
}

ClusterPlan ClusterPlan::make(Recipe recipe, Goal goal, const QString &place, Job &job)
{
    if (goal == Goal::Result) {
        requireClusterRecipe(recipe);
        requireRoomForShards(recipe.output);
    } else {
        requireClusterSource(recipe.source);
    }
    const TableParts found = findParts(recipe.source, job);
    const QString name = ".riffle-" + QUuid::createUuid().toString(QUuid::Id128);
    ClusterPlan plan{QDir(place).absoluteFilePath(name), goal, std::move(recipe), found.options};
    for (const TablePart &part : found.parts) {
        if (isSameFile(QFileInfo(part.file).path(), plan.recipe.output.path))
            throw Error::wrongCall(tr("The result cannot go into the folder that is read."),
                                   tr("Choose another name."));
        plan.parts.push_back(PlannedPart::of(part.file, part.name));
    }

    makeFolder(plan.folder.path());
    writeWhole(plan.folder.filePath("build"), thisBuild());
    writeWhole(plan.folder.filePath("plan"), ValueBytes::of(plan));
    return plan;
}

ClusterPlan ClusterPlan::load(const QString &folder)
{
    const QDir work(folder);
    if (!work.exists("plan")) {
        throw Error({.file = folder}, tr("This machine does not see the folder of the run."),
                    tr("All machines need the same file system, under the same path."));
    }
    if (const QByteArray build = readWhole(work.filePath("build")); build != thisBuild()) {
        throw Error({},
                    tr("The driver has riffle-cli %1, and this machine %2.")
                        .arg(QString::fromLatin1(build), QString::fromLatin1(thisBuild())),
                    tr("Install the same build on all machines."));
    }
    auto plan = ValueBytes::read<ClusterPlan>(readWhole(work.filePath("plan")));
    plan.folder = work;
    return plan;
}

QString ClusterPlan::pathOf(const char *kind, std::size_t round, std::size_t piece) const
{
    return folder.filePath(
        QStringLiteral("%1-%2-%3").arg(QLatin1String(kind)).arg(round).arg(piece));
}

void makeFolder(const QString &path)
{
    if (!QDir().mkpath(path))
        throw Error::fromSystem(path, tr("Cannot make the folder"), errno);
}

} // namespace riffle
