#include "modules/parquet/saved_schema.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace riffle::pq {

std::string savedForm(const Schema &schema)
{
    QJsonObject columns;
    for (const Field &field : schema.fields) {
        QJsonArray labels;
        for (const std::string &label : field.labels)
            labels << QString::fromStdString(label);
        QJsonArray shape;
        for (const std::size_t length : field.shape)
            shape << qint64(length);
        if (field.type == Type::Tensor)
            columns[field.name] = QJsonObject{{"shape", shape}, {"firstIndex", field.firstIndex}};
        else if (!labels.isEmpty())
            columns[field.name] = QJsonObject{{"labels", labels}};
    }
    QJsonObject json{{"version", 1}, {"columns", columns}, {"named", schema.named}};
    if (schema.label)
        json["label"] = schema[*schema.label].name;
    if (schema.weight)
        json["weight"] = schema[*schema.weight].name;
    return QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString();
}

void restore(const std::string &saved, Schema &schema)
{
    const QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(saved)).object();
    schema.named = json["named"].toBool(true);
    schema.label = schema.find(json["label"].toString());
    schema.weight = schema.find(json["weight"].toString());
    for (Field &field : schema.fields) {
        const QJsonValue column = json["columns"][field.name];
        if (field.type == Type::Category) {
            for (const QJsonValue label : column["labels"].toArray())
                field.labels.push_back(label.toString().toStdString());
        }
        Field shaped = field;
        shaped.shape.clear();
        for (const QJsonValue length : column["shape"].toArray())
            shaped.shape.push_back(std::size_t(length.toInteger()));
        shaped.firstIndex = column["firstIndex"].toInt(1) != 0;
        const bool fits = field.sparse ? shaped.shape.size() == 1 && shaped.shape[0] <= UINT32_MAX
                                       : shaped.elementsPerCell() == field.elementsPerCell();
        if (field.type == Type::Tensor && !shaped.shape.empty() && fits)
            field = shaped;
    }
}

} // namespace riffle::pq
