#include "formats/avro/write/record_plan.h"

#include "core/wording.h"
#include "formats/avro/avro_schema.h"
#include "statistics/summary.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <numeric>

namespace riffle::avro {

namespace {

using As = FieldPlan::As;

/// Signs become words, since they are often all that tells two labels apart: "<=50K" and ">50K".
QString legalName(QString name)
{
    static const QRegularExpression minus(QStringLiteral("^-(?=[0-9.])"));
    static const QRegularExpression illegal(QStringLiteral("[^A-Za-z0-9_]"));
    for (const auto &[sign, word] :
         {std::pair("<=", "le_"), {">=", "ge_"}, {"<", "lt_"}, {">", "gt_"}})
        name.replace(QLatin1String(sign), QLatin1String(word));
    name.replace(minus, QStringLiteral("minus_")).replace(illegal, QStringLiteral("_"));
    return name.isEmpty() || name.front().isDigit() ? u'_' + name : name;
}

QJsonObject enumType(const FieldPlan &plan, const QString &fieldName)
{
    QStringList labels;
    for (const std::string &label : plan.labels.labels())
        labels << toQString(label);
    const QStringList symbols = legalNames(labels);
    QJsonObject type{{"type", "enum"},
                     {"name", fieldName + QStringLiteral("_labels")},
                     {"symbols", QJsonArray::fromStringList(symbols)}};
    if (symbols != labels)
        type[property::labels] = QJsonArray::fromStringList(labels);
    return type;
}

QJsonObject arrayOf(const char *items)
{
    return {{"type", "array"}, {"items", items}};
}

QJsonObject tensorType(const Field &field, const QString &fieldName)
{
    QJsonObject type;
    if (field.sparse) {
        const QJsonArray fields{QJsonObject{{"name", "indices"}, {"type", arrayOf("long")}},
                                QJsonObject{{"name", "values"}, {"type", arrayOf("double")}}};
        type = {{"type", "record"},
                {"name", fieldName + QStringLiteral("_sparse")},
                {"fields", fields}};
        type[property::firstIndex] = field.firstIndex;
    } else {
        type = arrayOf(field.element == Element::F64   ? "double"
                       : field.element == Element::F32 ? "float"
                                                       : "long");
        type[property::element] = property::elementNames.at(std::size_t(field.element));
    }
    QJsonArray shape;
    for (const std::size_t extent : field.shape)
        shape << qint64(extent);
    type[property::shape] = shape.isEmpty() ? QJsonArray{1} : shape;
    return type;
}

QJsonValue valueType(const FieldPlan &plan, const Field &field, const QString &fieldName)
{
    switch (plan.as) {
    case As::Long:
        if (field.type == Type::Date)
            return QJsonObject{{"type", "int"}, {"logicalType", "date"}};
        if (field.type == Type::DateTime)
            return QJsonObject{{"type", "long"}, {"logicalType", "timestamp-micros"}};
        return "long";
    case As::Double:
    case As::LongAsDouble:
        return "double";
    case As::Boolean:
        return "boolean";
    case As::String:
        return "string";
    case As::Enum:
    case As::BooleanAsEnum:
        return enumType(plan, fieldName);
    default:
        return tensorType(field, fieldName);
    }
}

FieldPlan planField(std::size_t column, const Field &field, const ColumnSurvey &survey)
{
    FieldPlan plan{.column = column, .as = As::Long, .nullable = survey.missing > 0};
    if (survey.category) {
        plan.as = As::Enum;
        plan.labels = LabelTable(*survey.labels);
    } else if (isTextual(field.type)) {
        plan.as = As::String;
    } else if (field.type == Type::Tensor) {
        plan.as = field.sparse ? As::Sparse : As::Tensor;
    } else if (field.type == Type::Real || field.type == Type::Boolean) {
        plan.as = field.type == Type::Real ? As::Double : As::Boolean;
    }
    return plan;
}

/// Why SAMOA cannot take the column, apart from missing values.
std::optional<QString> samoaObjection(const Field &field, const ColumnSurvey &survey, bool json)
{
    if (isTime(field.type))
        return tr("holds dates");
    if (isTextual(field.type) && !survey.category)
        return tr("holds free text");
    if (field.type == Type::Tensor)
        return tr("has too many elements to give each a field");
    if (survey.hugeIntegers)
        return tr("holds integers that a double would round");
    if (survey.infinite && json)
        return tr("holds an infinity, which JSON cannot");
    return std::nullopt;
}

} // namespace

QStringList legalNames(const QStringList &names)
{
    QStringList legal;
    for (const QString &name : names)
        legal << legalName(name);
    // Of equal names the first stays as it is, so those that were legal go first.
    std::vector<qsizetype> order(std::size_t(names.size()));
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](qsizetype i) { return legal[i] == names[i]; });
    QStringList ordered;
    for (const qsizetype i : order)
        ordered << legal[i];
    ordered = uniqueNames(ordered);
    for (qsizetype place = 0; place < ordered.size(); ++place)
        legal[order[std::size_t(place)]] = ordered[place];
    return legal;
}

QByteArray RecordPlan::schemaJson() const
{
    const QStringList names = legalNames(schema->names());
    QJsonArray members;
    for (const FieldPlan &plan : fields) {
        const Field &field = (*schema)[plan.column];
        const QString &name = names[qsizetype(plan.column)];
        const QJsonValue type = valueType(plan, field, name);
        QJsonObject member{{"name", name},
                           {"type", plan.nullable ? QJsonArray{"null", type} : type}};
        if (plan.nullable)
            member[u"default"] = QJsonValue();
        if (name != field.name)
            member[property::name] = field.name;
        if (plan.column == label || plan.column == schema->weight)
            member[property::role] = plan.column == label ? "label" : "weight";
        if (plan.as == As::String && (field.freeText || field.type == Type::Category))
            member[property::type] = typeName(field.type);
        members << member;
    }
    QJsonObject record{{"fields", members}};
    if (!schema->title.isEmpty())
        record[property::title] = schema->title;
    if (!schema->named)
        record[property::named] = false;
    // Qt sorts keys, and a long schema is recognised by its start.
    return R"({"type":"record","name":"Row",)"
           + QJsonDocument(record).toJson(QJsonDocument::Compact).mid(1);
}

RecordPlan planRecords(const TableSurvey &table)
{
    RecordPlan plan{.schema = table.schema, .label = table.schema->label};
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        plan.fields.push_back(planField(column, (*table.schema)[column], table.columns[column]));
    return plan;
}

RecordPlan planForSamoa(const Source &source, const TableSurvey &table, std::size_t label,
                        bool json)
{
    RecordPlan plan{.schema = table.schema, .label = label};
    Obstacles obstacles;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const Field &field = (*table.schema)[column];
        ColumnSurvey survey = table.columns[column];
        survey.category |= survey.labels && !survey.labels->empty()
                           && (column == label || isCategory(survey.labels->size(), table.rows));
        if (column == table.schema->weight)
            obstacles.add(field, tr("holds row weights"), tr("Drop or encode such columns."));
        else if (const auto objection = samoaObjection(field, survey, json))
            obstacles.add(field, *objection, tr("Drop or encode such columns."));
        else
            obstacles.addMissing(field, survey);

        FieldPlan &made = plan.fields.emplace_back(planField(column, field, survey));
        if (made.as == As::Long) {
            made.as = As::LongAsDouble;
        } else if (made.as == As::Boolean) {
            made.as = As::BooleanAsEnum;
            made.labels = LabelTable({"false", "true"});
        }
    }
    obstacles.refuse(
        source, tr("SAMOA reads only numbers and categories, and would read a missing value as 0"));
    const auto labelField = plan.fields.begin() + std::ptrdiff_t(label);
    std::rotate(labelField, labelField + 1, plan.fields.end());
    return plan;
}

} // namespace riffle::avro
