#include "recipe/recipe.h"

#include "core/wording.h"

#include <QDir>
#include <QJsonArray>
#include <QRandomGenerator>

namespace riffle {

namespace {

constexpr int recipeVersion = 1;
constexpr QLatin1String recipeMark("riffle-recipe");

/// Calls `change` on every table that the recipe reads, and stores what it leaves.
void forEachInput(Recipe &recipe, const std::function<void(SourceSpec &)> &change)
{
    change(recipe.source);
    for (Step &step : recipe.steps) {
        for (const Setting &setting : stepKind(step.kind).settings) {
            const QJsonObject file = step.settings.value(setting.name).toObject();
            if (setting.kind != Setting::Kind::File || file.isEmpty())
                continue;
            SourceSpec spec = specOfSetting(file);
            change(spec);
            step.settings[setting.name] = fileSetting(spec);
        }
    }
}

Recipe withPaths(Recipe recipe, const std::function<QString(const QString &)> &changed)
{
    const auto change = [&](QString &path) {
        if (!path.isEmpty() && path != u"-")
            path = changed(path);
    };
    forEachInput(recipe, [&](SourceSpec &spec) {
        // Without a folder in it, this names a file beside the source.
        if (QString &labels = spec.options.labelFile;
            labels.contains(u'/')
            && (QFileInfo(labels).isFile() || QFileInfo(changed(labels)).isFile()))
            labels = QFileInfo(changed(labels)).dir().filePath(QFileInfo(labels).fileName());
        std::ranges::for_each(spec.paths, change);
    });
    change(recipe.output.path);
    return recipe;
}

/// With links resolved as far as the folder exists, so that ".." means what it does to the system.
QString realFolder(const QString &folder)
{
    const QFileInfo info(folder);
    if (info.exists())
        return info.canonicalFilePath();
    const QFileInfo clean(QDir::cleanPath(info.absoluteFilePath()));
    return QDir(realFolder(clean.path())).filePath(clean.fileName());
}

void requireThat(bool holds, const QString &what)
{
    if (!holds)
        throw Error({}, tr("The recipe is damaged: %1.").arg(what),
                    tr("Correct it, or save it again from Riffle."));
}

QJsonObject objectIn(const QJsonObject &json, const QString &key)
{
    requireThat(!json.contains(key) || json[key].isObject(), tr("“%1” is no object").arg(key));
    return json[key].toObject();
}

void requireKnownKeys(const QJsonObject &json, const QStringList &known)
{
    for (const QString &key : json.keys())
        requireThat(known.contains(key), tr("“%1” is none of %2").arg(key, known.join(u", ")));
}

void putUnlessEmpty(QJsonObject &json, QStringView key, const auto &value)
{
    if (!value.isEmpty())
        json[key] = value;
}

QJsonObject stepToJson(const Step &step)
{
    QJsonObject json{{"kind", step.kind}};
    putUnlessEmpty(json, u"settings", step.settings);
    putUnlessEmpty(json, u"fitted", step.fitted);
    if (!step.enabled)
        json[u"enabled"] = false;
    return json;
}

Step stepFromJson(const QJsonObject &json)
{
    requireKnownKeys(json, {"kind", "settings", "fitted", "enabled"});
    requireThat(json[u"kind"].isString(), tr("a step has no “kind”"));
    requireThat(!json.contains(u"enabled") || json[u"enabled"].isBool(),
                tr("“enabled” is neither true nor false"));
    return {.kind = stepKind(json[u"kind"].toString()).name,
            .settings = objectIn(json, "settings"),
            .fitted = objectIn(json, "fitted"),
            .enabled = json[u"enabled"].toBool(true)};
}

QJsonObject outputToJson(const Output &output)
{
    QJsonObject json;
    putUnlessEmpty(json, u"path", output.path);
    putUnlessEmpty(json, u"format", output.format);
    putUnlessEmpty(json, u"training", output.training);
    if (output.options.delimiter)
        json[u"delimiter"] = delimiterName(*output.options.delimiter);
    if (output.options.header)
        json[u"header"] = *output.options.header;
    if (output.options.keepLayout)
        json[u"keepLayout"] = true;
    putUnlessEmpty(json, u"codec", output.options.codec);
    if (output.options.samoa)
        json[u"samoa"] = true;
    putUnlessEmpty(json, u"label", output.options.label);
    if (output.shards.rows > 0)
        json[u"shardRows"] = qint64(output.shards.rows);
    if (output.shards.bytes > 0)
        json[u"shardBytes"] = qint64(output.shards.bytes);
    return json;
}

Output outputFromJson(const QJsonObject &json)
{
    requireKnownKeys(json, {"path", "format", "training", "delimiter", "header", "keepLayout",
                            "codec", "samoa", "label", "shardRows", "shardBytes"});
    Output output{.path = json[u"path"].toString(),
                  .format = json[u"format"].toString(),
                  .options = {.keepLayout = json[u"keepLayout"].toBool(),
                              .codec = json[u"codec"].toString(),
                              .samoa = json[u"samoa"].toBool(),
                              .label = json[u"label"].toString()},
                  .training = objectIn(json, "training"),
                  .shards = {std::uint64_t(json[u"shardRows"].toInteger()),
                             std::uint64_t(json[u"shardBytes"].toInteger())}};
    if (json.contains(u"delimiter"))
        output.options.delimiter = delimiterNamed(json[u"delimiter"].toString());
    if (json.contains(u"header"))
        output.options.header = json[u"header"].toBool();
    return output;
}

std::uint64_t seedFromJson(const QJsonValue &json)
{
    bool valid = json.isUndefined() || json.toInteger(-1) >= 0;
    const std::uint64_t seed =
        json.isString() ? json.toString().toULongLong(&valid) : std::uint64_t(json.toInteger());
    requireThat(valid, tr("“seed” is no whole number from 0 up"));
    return seed;
}

} // namespace

QJsonObject Recipe::toJson(const QString &folder) const
{
    if (!folder.isEmpty()) {
        const auto relative = [base = QDir(realFolder(folder))](const QString &path) {
            const QFileInfo file(path);
            const QString real = QDir(realFolder(file.path())).filePath(file.fileName());
            return QDir::cleanPath(base.relativeFilePath(real));
        };
        return withPaths(*this, relative).toJson();
    }
    QJsonArray stepList;
    for (const Step &step : steps)
        stepList << stepToJson(step);
    QJsonObject json{{"format", recipeMark},
                     {"version", recipeVersion},
                     {"source", fileSetting(source)},
                     {"seed", seedToJson(seed)},
                     {"steps", stepList}};
    putUnlessEmpty(json, u"output", outputToJson(output));
    return json;
}

Recipe Recipe::fromJson(const QJsonObject &json, const QString &folder)
{
    if (json[u"format"] != recipeMark)
        throw Error({}, tr("This is not a Riffle recipe."),
                    tr("A recipe has \"format\": \"%1\".").arg(recipeMark));
    requireThat(json[u"version"].toInt() >= 1, tr("it has no “version”"));
    if (json[u"version"].toInt() > recipeVersion)
        throw Error({}, tr("The recipe was saved by a later version of Riffle."),
                    tr("Update Riffle to use it."));
    requireThat(json[u"steps"].isArray(), tr("it has no list of “steps”"));

    Recipe recipe{.source = specOfSetting(objectIn(json, "source")),
                  .seed = seedFromJson(json[u"seed"]),
                  .output = outputFromJson(objectIn(json, "output"))};
    for (const QJsonValue step : json[u"steps"].toArray())
        recipe.steps << stepFromJson(step.toObject());
    if (folder.isEmpty())
        return recipe;
    return withPaths(recipe, [base = QDir(realFolder(folder))](const QString &path) {
        return QDir::cleanPath(base.filePath(path));
    });
}

QStringList Recipe::inputFiles() const
{
    Recipe enabled = *this;
    enabled.steps.removeIf([](const Step &step) { return !step.enabled; });
    QStringList files;
    forEachInput(enabled, [&](SourceSpec &spec) {
        if (!spec.paths.isEmpty())
            files << filesOf(spec);
        if (QFileInfo(spec.options.labelFile).isFile())
            files << spec.options.labelFile;
    });
    return files;
}

QJsonObject fileSetting(const SourceSpec &spec)
{
    QJsonObject json{{"paths", QJsonArray::fromStringList(spec.paths)}};
    putUnlessEmpty(json, u"options", spec.options.toJson());
    return json;
}

SourceSpec specOfSetting(const QJsonObject &file)
{
    requireKnownKeys(file, {"paths", "options"});
    const QJsonObject given = objectIn(file, "options");
    const ReadOptions options = ReadOptions::fromJson(given);
    // What was understood comes back as it was given, or is left out as a default.
    const QJsonObject understood = options.toJson();
    for (const QString &key : given.keys()) {
        const QJsonValue value = given[key];
        const bool isDefault = value.isNull() || value == false || value == "" || value == "stop"
                               || value == QJsonArray() || value == QJsonObject();
        requireThat(understood[key] == value || (!understood.contains(key) && isDefault),
                    tr("the read option “%1” is unknown, or cannot have that value").arg(key));
    }
    return {file[u"paths"].toVariant().toStringList(), options};
}

Recipe shuffleRecipe(SourceSpec source, std::uint64_t seed, Output output)
{
    output.options.keepLayout = true;
    return {std::move(source), {{.kind = "shuffle"}}, seed, std::move(output)};
}

QJsonValue seedToJson(std::uint64_t seed)
{
    return seed >> 53 == 0 ? QJsonValue(qint64(seed)) : QJsonValue(QString::number(seed));
}

std::uint64_t freshSeed()
{
    return QRandomGenerator::system()->bounded(1'000'000'000);
}

} // namespace riffle
