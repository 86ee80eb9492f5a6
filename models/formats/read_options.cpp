#include "formats/read_options.h"

#include "core/error.h"
#include "core/wording.h"

#include <QJsonArray>

#include <array>

namespace riffle {

namespace {

constexpr std::array<std::pair<char, const char *>, 5> delimiterNames{
    {{',', "comma"}, {';', "semicolon"}, {'\t', "tab"}, {'|', "pipe"}, {' ', "blanks"}}};

/// The keys of the JSON form, each beside its member: one list for reading and writing.
template<typename Options, typename Visit>
void forEachOption(Options &options, Visit visit)
{
    visit(u"member", options.member);
    visit(u"query", options.query);
    visit(u"encoding", options.encoding);
    visit(u"delimiter", options.delimiter);
    visit(u"quote", options.quote);
    visit(u"backslashEscapes", options.backslashEscapes);
    visit(u"header", options.header);
    visit(u"skip", options.skip);
    visit(u"badRows", options.badRows);
    visit(u"decimalMark", options.decimalMark);
    visit(u"dateOrder", options.dateOrder);
    visit(u"missing", options.missing);
    visit(u"allText", options.allText);
    visit(u"names", options.names);
    visit(u"label", options.label);
    visit(u"columns", options.columns);
    visit(u"sourceColumn", options.sourceColumn);
    visit(u"labelFile", options.labelFile);
    visit(u"follow", options.follow);
}

// clang-format off
QJsonValue encoded(const QString &text) { return text; }
QJsonValue encoded(bool flag) { return flag; }
QJsonValue encoded(char mark) { return mark == 0 ? QString() : QString(QLatin1Char(mark)); }
QJsonValue encoded(std::uint64_t count) { return qint64(count); }
QJsonValue encoded(const QStringList &list) { return QJsonArray::fromStringList(list); }
QJsonValue encoded(BadRows choice) { return choice == BadRows::Stop ? "stop" : "set-aside"; }
QJsonValue encoded(DateOrder order) { return order == DateOrder::DayFirst ? "day-first" : "month-first"; }

void decode(const QJsonValue &json, QString &text) { text = json.toString(); }
void decode(const QJsonValue &json, bool &flag) { flag = json.toBool(); }
void decode(const QJsonValue &json, char &mark) { mark = *json.toString().toLatin1().constData(); }
void decode(const QJsonValue &json, std::uint64_t &count) { count = std::uint64_t(json.toInteger()); }
void decode(const QJsonValue &json, QStringList &list) { list = json.toVariant().toStringList(); }
// clang-format on

void decode(const QJsonValue &json, BadRows &choice)
{
    choice = json == encoded(BadRows::SetAside) ? BadRows::SetAside : BadRows::Stop;
}

void decode(const QJsonValue &json, DateOrder &order)
{
    order = json == encoded(DateOrder::DayFirst) ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

QJsonValue encoded(const QMap<QString, ColumnOptions> &columns)
{
    QJsonObject all;
    for (const auto &[name, column] : columns.asKeyValueRange()) {
        QJsonObject one;
        if (!column.name.isEmpty())
            one[u"name"] = column.name;
        if (column.type)
            one[u"type"] = typeName(*column.type);
        if (!column.missing.isEmpty())
            one[u"missing"] = encoded(column.missing);
        all[name] = one;
    }
    return all;
}

void decode(const QJsonValue &json, QMap<QString, ColumnOptions> &columns)
{
    const QJsonObject all = json.toObject();
    for (auto entry = all.begin(); entry != all.end(); ++entry) {
        const QJsonObject one = entry->toObject();
        columns[entry.key()] = {.name = one[u"name"].toString(),
                                .type = typeNamed(one[u"type"].toString()),
                                .missing = one[u"missing"].toVariant().toStringList()};
    }
}

template<typename T>
QJsonValue encoded(const std::optional<T> &value)
{
    return value ? encoded(*value) : QJsonValue();
}

template<typename T>
void decode(const QJsonValue &json, std::optional<T> &value)
{
    decode(json, value.emplace());
}

QJsonValue merged(const QJsonValue &old, const QJsonValue &change)
{
    if (change.isObject()) {
        QJsonObject result = old.toObject();
        const QJsonObject changes = change.toObject();
        for (auto entry = changes.begin(); entry != changes.end(); ++entry)
            result[entry.key()] = merged(result.value(entry.key()), *entry);
        return result;
    }
    if (change.isArray()) {
        QJsonArray result = old.toArray();
        for (const QJsonValue item : change.toArray()) {
            if (!result.contains(item))
                result.append(item);
        }
        return result;
    }
    return change;
}

} // namespace

QJsonObject ReadOptions::toJson() const
{
    QJsonObject json;
    forEachOption(*this, [&]<typename T>(QStringView key, const T &value) {
        if (value != T{})
            json[key] = encoded(value);
    });
    return json;
}

ReadOptions ReadOptions::fromJson(const QJsonObject &json)
{
    ReadOptions options;
    forEachOption(options, [&](QStringView key, auto &value) {
        if (const QJsonValue given = json[key]; !given.isUndefined() && !given.isNull())
            decode(given, value);
    });
    return options;
}

ReadOptions ReadOptions::with(const QJsonObject &change) const
{
    return fromJson(merged(toJson(), change).toObject());
}

QString delimiterName(char delimiter)
{
    for (const auto &[character, name] : delimiterNames) {
        if (character == delimiter)
            return QLatin1String(name);
    }
    return QChar(QLatin1Char(delimiter));
}

char delimiterNamed(const QString &name)
{
    for (const auto &[character, known] : delimiterNames) {
        if (name.compare(QLatin1String(known), Qt::CaseInsensitive) == 0)
            return character;
    }
    if (name == u"\\t")
        return '\t';
    if (name == u"space" || name == u"whitespace")
        return ' ';
    if (name.size() == 1 && name[0].unicode() < 0x80 && !QStringView(u"\"\r\n").contains(name[0]))
        return name[0].toLatin1();
    throw Error::wrongCall(tr("“%1” cannot be a delimiter.").arg(name),
                           tr("Give comma, semicolon, tab, pipe, blanks or one ASCII character."));
}

} // namespace riffle
