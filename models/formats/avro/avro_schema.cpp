#include "formats/avro/avro_schema.h"

#include "formats/avro/binary.h"
#include "formats/text/json_string.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <optional>

namespace riffle::avro {

namespace {

std::optional<Kind> kindNamed(const QString &name)
{
    static const QStringList names{"null",   "boolean", "int",  "long",  "float", "double", "bytes",
                                   "string", "record",  "enum", "array", "map",   "fixed"};
    const qsizetype index = names.indexOf(name == u"error" ? QStringLiteral("record") : name);
    return index < 0 ? std::nullopt : std::optional(Kind(index));
}

/// As the specification asks, a logical type that is unknown or misplaced is passed over.
void readLogicalType(DataType &type)
{
    constexpr int largestScale = 1000;
    const QString name = type.json.value(u"logicalType").toString();
    const bool integral = type.kind == Kind::Int || type.kind == Kind::Long;
    const QString unit = name.section(u'-', -1);
    const int digits = unit == u"millis" ? 3 : unit == u"micros" ? 6 : unit == u"nanos" ? 9 : 0;
    const int scale = type.json.value(u"scale").toInt();
    if (name == u"decimal" && (type.kind == Kind::Bytes || type.kind == Kind::Fixed) && scale >= 0
        && scale <= largestScale) {
        type.logical = Logical::Decimal;
        type.scale = scale;
    } else if (name == u"date" && integral) {
        type.logical = Logical::Date;
    } else if (digits > 0 && integral && name.contains(u"time")) {
        type.logical = name.contains(u"timestamp") ? Logical::Timestamp : Logical::Time;
        type.scale = digits;
    } else if (name == u"duration" && type.size == 12) {
        type.logical = Logical::Duration;
    } else if (name == u"uuid" && type.size == 16) {
        type.logical = Logical::Uuid;
    }
}

} // namespace

AvroSchema::AvroSchema(const QByteArray &json)
{
    // A schema may be a bare string, which is no JSON document by itself.
    QJsonParseError error;
    const QJsonArray wrapped = QJsonDocument::fromJson('[' + json + ']', &error).array();
    if (wrapped.size() != 1)
        throw Malformed{tr("The schema is not valid JSON.")};
    m_root = parse(wrapped.first(), {}, 0);
}

const DataType *AvroSchema::lookUp(const QString &name, const QString &space) const
{
    for (const QString &fullName : {space + u'.' + name, name}) {
        if (const auto found = m_named.find(fullName); found != m_named.end())
            return found->second;
    }
    throw Malformed{tr("The schema uses the unknown type “%1”.").arg(name)};
}

/// Returns the namespace of what the type contains.
QString AvroSchema::define(DataType &type, const QString &space)
{
    QString name = type.json.value(u"name").toString();
    const QString ownSpace = type.json.value(u"namespace").toString(space);
    if (!name.contains(u'.') && !ownSpace.isEmpty())
        name = ownSpace + u'.' + name;
    type.name = name.toStdString();
    m_named[name] = &type;
    return name.section(u'.', 0, -2);
}

const DataType *AvroSchema::parse(const QJsonValue &json, const QString &space, int depth)
{
    if (depth > deepestNesting)
        throw Malformed{tr("The schema nests more than %1 levels deep.").arg(deepestNesting)};
    if (json.isArray()) {
        DataType &type = m_types.emplace_back(DataType{Kind::Union});
        for (const auto &branch : json.toArray())
            type.branches.push_back(parse(branch, space, depth + 1));
        return &type;
    }
    const QJsonValue name = json.isObject() ? json[u"type"] : json;
    if (name.isObject() || name.isArray())
        return parse(name, space, depth + 1);
    const std::optional<Kind> kind = kindNamed(name.toString());
    if (!kind || (*kind > Kind::String && !json.isObject()))
        return lookUp(name.toString(), space);

    DataType &type =
        m_types.emplace_back(DataType{*kind, name.toString().toStdString(), json.toObject()});
    if (kind == Kind::Record) {
        const QString inner = define(type, space);
        for (const auto &field : json[u"fields"].toArray()) {
            const QJsonObject member = field.toObject();
            const std::string memberName = member[u"name"].toString().toStdString();
            Bytes key;
            appendJsonString(memberName, key);
            key.append(':');
            type.members.push_back({memberName, parse(member[u"type"], inner, depth + 1), member,
                                    std::string(asText(key))});
        }
    } else if (kind == Kind::Enum) {
        define(type, space);
        for (const auto &symbol : json[u"symbols"].toArray())
            type.symbols.push_back(symbol.toString().toStdString());
    } else if (kind == Kind::Fixed) {
        define(type, space);
        type.size = std::size_t(json[u"size"].toInteger(-1));
    } else if (kind == Kind::Array || kind == Kind::Map) {
        type.items = parse(json[kind == Kind::Array ? u"items" : u"values"], space, depth + 1);
    }
    readLogicalType(type);
    return &type;
}

} // namespace riffle::avro
