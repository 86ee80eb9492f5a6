#include "steps/settings.h"

#include "core/error.h"
#include "core/wording.h"

#include <QHash>
#include <QJsonArray>

namespace riffle {

namespace {

QStringList choiceNames(const Setting &setting)
{
    QStringList names;
    for (const Setting::Choice &choice : setting.choices)
        names << choice.name;
    return names;
}

bool holdsOnlyStrings(const auto &values)
{
    return std::all_of(values.begin(), values.end(), [](const auto &v) { return v.isString(); });
}

/// What the setting takes, when `value` is something else.
std::optional<QString> unmetKind(const Setting &setting, const QJsonValue &value)
{
    const auto unless = [](bool fits, const QString &wanted) {
        return fits ? std::nullopt : std::optional(wanted);
    };
    switch (setting.kind) {
    case Setting::Kind::Column:
    case Setting::Kind::Text:
        return unless(value.isString(), tr("text in quotation marks"));
    case Setting::Kind::Columns:
    case Setting::Kind::Texts:
        return unless(value.isArray() && holdsOnlyStrings(value.toArray()), tr("a list of texts"));
    case Setting::Kind::Choice:
        return unless(choiceNames(setting).contains(value.toString()),
                      tr("one of %1").arg(choiceNames(setting).join(u", ")));
    case Setting::Kind::Flag:
        return unless(value.isBool(), tr("true or false"));
    case Setting::Kind::Count:
        return unless(value.toInteger(-1) >= 0, tr("a whole number from 0"));
    case Setting::Kind::Number:
        return unless(value.isDouble(), tr("a number"));
    case Setting::Kind::Pairs:
        return unless(value.isObject() && holdsOnlyStrings(value.toObject()),
                      tr("an object of texts"));
    case Setting::Kind::File:
        break;
    }
    return unless(!value[u"paths"].toArray().isEmpty(), tr("a file"));
}

std::size_t fitColumn(const Setting &setting, std::size_t column, const Schema &schema)
{
    if (setting.types.isEmpty() || setting.types.contains(schema[column].type))
        return column;
    QStringList wanted;
    for (const Type type : setting.types)
        wanted << typeName(type);
    throw Error::wrongCall(
        tr("Column “%1” is of type %2, but this step takes %3.")
            .arg(schema[column].name, typeName(schema[column].type), wanted.join(u", ")),
        tr("Choose another column, or change its type first."));
}

} // namespace

Settings::Settings(const QList<Setting> &described, const QJsonObject &given)
    : m_described(described)
    , m_values(given)
{
    QStringList known;
    for (const Setting &setting : described) {
        known << setting.name;
        if (m_values.value(setting.name).isUndefined())
            m_values[setting.name] = setting.preset;
        if (const QJsonValue value = given[setting.name];
            setting.kind == Setting::Kind::Text && value.isDouble())
            m_values[setting.name] = value.toVariant().toString();
    }
    // A setting that belongs to one choice implies it. Of several, the first decides.
    QStringList chosen = given.keys();
    for (const Setting &setting : described) {
        if (setting.is.size() == 1 && given.contains(setting.name)
            && !chosen.contains(setting.when)) {
            m_values[setting.when] = setting.is.front();
            chosen << setting.when;
        }
    }
    for (const QString &key : given.keys()) {
        if (!known.contains(key)) {
            throw Error::wrongCall(tr("The step has no setting “%1”.").arg(key),
                                   tr("Its settings are: %1.").arg(known.join(u", ")));
        }
    }
    for (const Setting &setting : described) {
        if (!setting.when.isEmpty()
            && !setting.is.contains(m_values.value(setting.when).toString()))
            continue;
        if (const auto wanted = unmetKind(setting, m_values.value(setting.name))) {
            throw Error::wrongCall(
                tr("The setting “%1” (%2) must be %3.").arg(setting.label, setting.name, *wanted));
        }
    }
}

QStringList Settings::texts(const char *name) const
{
    return value(name).toVariant().toStringList();
}

QString Settings::choiceLabel(const char *name) const
{
    const Setting &setting = described(name);
    return setting.choices.value(choiceNames(setting).indexOf(text(name))).label;
}

std::size_t Settings::column(const char *name, const Schema &schema) const
{
    return fitColumn(described(name), schema.indexOf(text(name)), schema);
}

std::vector<std::size_t> Settings::columns(const char *name, const Schema &schema) const
{
    QStringList names = texts(name);
    names.removeDuplicates();
    QHash<QString, std::size_t> places;
    for (std::size_t column = 0; column < schema.size(); ++column)
        places.insert(schema[column].name, column);
    const Setting &setting = described(name);
    std::vector<std::size_t> columns;
    for (const QString &column : names) {
        const std::size_t place = places.contains(column) ? places[column] : schema.indexOf(column);
        columns.push_back(fitColumn(setting, place, schema));
    }
    return columns;
}

std::optional<std::size_t> Settings::optionalColumn(const char *name, const Schema &schema) const
{
    return text(name).isEmpty() ? std::nullopt : std::optional(column(name, schema));
}

QString Settings::listed(const char *name) const
{
    return listedNames(texts(name));
}

const Setting &Settings::described(const char *name) const
{
    return *std::ranges::find(m_described, QLatin1String(name), &Setting::name);
}

} // namespace riffle
