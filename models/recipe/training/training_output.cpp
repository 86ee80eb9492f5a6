#include "recipe/training/training_output.h"

#include "core/wording.h"
#include "recipe/training/training.h"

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

} // namespace riffle
