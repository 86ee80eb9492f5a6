#include "recipe/training/training_output.h"

#include "core/wording.h"
#include "recipe/training/training.h"
#include "storage/stream_output.h"

#include <QFileInfo>
#include <QJsonArray>

namespace riffle {

namespace {

QJsonArray partsToJson(const QList<Part> &parts)
{
    QJsonArray names;
    for (const Part part : parts)
        names << partName(part);
    return names;
}

QStringList stringsIn(const QJsonValue &json)
{
    return json.toVariant().toStringList();
}

QList<Part> partsFromJson(const QJsonValue &json)
{
    QList<Part> parts;
    for (const QString &name : stringsIn(json))
        parts << partNamed(name);
    return parts;
}

} // namespace

QString partName(Part part)
{
    return toQString(partNames[std::size_t(part)]);
}

Part partNamed(const QString &name)
{
    const auto found = std::ranges::find(partNames, name.toStdString());
    if (found == partNames.end())
        throw Error::wrongCall(tr("There is no part “%1”.").arg(name),
                               tr("Say train, val or test."));
    return Part(found - partNames.begin());
}

QJsonObject TrainingOutput::toJson() const
{
    QJsonArray labelList;
    for (const auto &[column, classes] : labels) {
        QJsonObject label{{"column", column}};
        if (!classes.isEmpty())
            label["classes"] = QJsonArray::fromStringList(classes);
        labelList << label;
    }
    return {{"preset", preset},
            {"labels", labelList},
            {"weight", weight},
            {"parts", partsToJson(parts)},
            {"shuffled", partsToJson(shuffled)},
            {"sparseWidths", sparseWidths},
            {"keepShape", keepShape},
            {"compress", compress}};
}

TrainingOutput TrainingOutput::fromJson(const QJsonObject &json)
{
    TrainingOutput output{.preset = json["preset"].toString(trainingPresets().front().name),
                          .weight = json["weight"].toString(),
                          .shuffled = partsFromJson(json["shuffled"]),
                          .sparseWidths = json["sparseWidths"].toObject(),
                          .keepShape = json["keepShape"].toBool(),
                          .compress = json["compress"].toBool()};
    for (const QJsonValue label : json["labels"].toArray())
        output.labels.append({label["column"].toString(), stringsIn(label["classes"])});
    if (json.contains("parts"))
        output.parts = partsFromJson(json["parts"]);
    return output;
}

QJsonObject TrainingOptions::toJson() const
{
    return {{"preset", preset},
            {"labels", QJsonArray::fromStringList(labels)},
            {"classLabels", classLabels ? QJsonValue(*classLabels) : QJsonValue()},
            {"drop", QJsonArray::fromStringList(drop)},
            {"keep", QJsonArray::fromStringList(keep)},
            {"weight", weight},
            {"shares", QJsonArray{shares[0], shares[1], shares[2]}},
            {"scale", scale},
            {"scaleEachElement", scaleEachElement},
            {"keepShape", keepShape},
            {"shuffle", shuffle},
            {"compress", compress}};
}

TrainingOptions TrainingOptions::fromJson(const QJsonObject &json)
{
    TrainingOptions options{.preset = json["preset"].toString(trainingPresets().front().name),
                            .labels = stringsIn(json["labels"]),
                            .drop = stringsIn(json["drop"]),
                            .keep = stringsIn(json["keep"]),
                            .weight = json["weight"].toString(),
                            .scale = json["scale"].toString(),
                            .scaleEachElement = json["scaleEachElement"].toBool(),
                            .keepShape = json["keepShape"].toBool(),
                            .shuffle = json["shuffle"].toBool(true),
                            .compress = json["compress"].toBool()};
    if (json["classLabels"].isBool())
        options.classLabels = json["classLabels"].toBool();
    for (std::size_t part = 0; part < options.shares.size(); ++part)
        options.shares[part] = json["shares"][qsizetype(part)].toDouble(options.shares[part]);
    return options;
}

const std::vector<TrainingPreset> &trainingPresets()
{
    static const std::vector<TrainingPreset> all{
        {.name = "numpy", .title = tr("NumPy folder"), .holdsSparse = true},
        {.name = "hdf5", .title = tr("HDF5"), .ending = "h5", .holdsSeveralLabels = false},
        {.name = "csv", .title = tr("CSV"), .format = "csv"},
        {.name = "weka",
         .title = tr("Weka"),
         .format = "arff",
         .holdsSparse = true,
         .holdsSeveralLabels = false,
         .namesClasses = true},
        {.name = "samoa",
         .title = tr("SAMOA"),
         .format = "avro",
         .holdsWeights = false,
         .holdsSeveralLabels = false,
         .namesClasses = true},
        {.name = "libsvm",
         .title = tr("LIBSVM"),
         .format = "libsvm",
         .holdsSparse = true,
         .holdsWeights = false,
         .holdsSeveralLabels = false},
        {.name = "sqlite", .title = tr("SQLite"), .ending = "sqlite"},
    };
    return all;
}

std::optional<Error> objectionOf(const TrainingPreset &preset, const TrainingOutput &output,
                                 bool sparse)
{
    const auto lacks = [&](const QString &what) {
        return Error({}, tr("The %1 preset cannot hold %2.").arg(preset.title, what),
                     tr("Choose the NumPy folder."));
    };
    if (sparse && !preset.holdsSparse)
        return lacks(tr("sparse features"));
    if (!output.weight.isEmpty() && !preset.holdsWeights)
        return lacks(tr("row weights"));
    if (output.labels.size() > 1 && !preset.holdsSeveralLabels)
        return lacks(tr("several labels"));
    return std::nullopt;
}

const TrainingPreset &trainingPresetNamed(const QString &name)
{
    QStringList names;
    for (const TrainingPreset &preset : trainingPresets()) {
        if (preset.name == name)
            return preset;
        names << preset.name;
    }
    throw Error::wrongCall(tr("There is no preset “%1”.").arg(name),
                           tr("The presets are %1.").arg(names.join(u", ")));
}

const TrainingPreset &trainingPresetFor(const QString &path)
{
    const QString ending = QFileInfo(path).suffix().toLower();
    for (const Format &format : formats()) {
        if (!format.endings.contains(ending))
            continue;
        for (const TrainingPreset &preset : trainingPresets()) {
            if (format.endings.contains(preset.ending))
                return preset;
        }
    }
    return trainingPresets().front();
}

bool namesOneTable(const QString &path)
{
    const QString ending = QFileInfo(withoutCompressionEnding(path)).suffix().toLower();
    const auto hasEnding = [&](const Format &format) { return format.endings.contains(ending); };
    return path == u"-"
           || (trainingPresetFor(path).ending.isEmpty() && !QFileInfo(path).isDir()
               && std::ranges::any_of(formats(), hasEnding));
}

} // namespace riffle
