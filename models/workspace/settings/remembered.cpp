#include "workspace/settings/remembered.h"

#include "core/wording.h"
#include "storage/open_input.h"
#include "workspace/settings/settings.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace riffle {

namespace {

// The number is the version of the stored form.
constexpr auto recentSetting = "recent1";
constexpr auto tablesSetting = "tables1/";

bool canBeFoundAgain(const SourceSpec &table)
{
    // What is chosen for a query's result says nothing about its database.
    return !table.paths.isEmpty() && table.options.query.isEmpty()
           && std::ranges::none_of(table.paths, isPipe);
}

/// The member's name, then the paths.
QStringList identityOf(const SourceSpec &table)
{
    return QStringList{table.options.member} + withAbsolutePaths(table).paths;
}

QString settingFor(const SourceSpec &table)
{
    const QByteArray identity = identityOf(table).join(u'\n').toUtf8();
    return QLatin1String(tablesSetting
                         + QCryptographicHash::hash(identity, QCryptographicHash::Sha1).toHex());
}

QJsonDocument storedJson(const QString &setting)
{
    return QJsonDocument::fromJson(storedSetting(setting).toString().toUtf8());
}

void storeJson(const QString &setting, const QJsonDocument &json)
{

    storeSetting(setting, QString::fromUtf8(json.toJson(QJsonDocument::Compact)));
}

} // namespace

void remember(const SourceSpec &table, QStringView key, const QJsonValue &value)
{
    if (!canBeFoundAgain(table))
        return;
    QJsonObject choices = storedJson(settingFor(table)).object();
    choices[key] = value;
    storeJson(settingFor(table), QJsonDocument(choices));
}

QJsonValue recalled(const SourceSpec &table, QStringView key)
{
    return storedJson(settingFor(table)).object().value(key);
}

QList<SourceSpec> recentTables()
{
    QList<SourceSpec> tables;
    for (const QJsonValue entry : storedJson(recentSetting).array()) {
        const QStringList identity = entry.toVariant().toStringList();
        if (identity.size() > 1)
            tables << SourceSpec{identity.mid(1), {.member = identity.front()}};
    }
    return tables;
}

void addRecentTable(const SourceSpec &table)
{
    constexpr qsizetype mostRecent = 10;
    if (!canBeFoundAgain(table))
        return;
    QJsonArray entries{QJsonValue(QJsonArray::fromStringList(identityOf(table)))};
    for (const QJsonValue older : storedJson(recentSetting).array()) {
        if (older != entries.first() && entries.size() < mostRecent)
            entries << older;
    }
    storeJson(recentSetting, QJsonDocument(entries));
}

void clearRecentTables()
{
    storeSetting(recentSetting, {});
}

QString shortTitle(const SourceSpec &table)
{
    const QString file = QFileInfo(table.paths.front()).fileName();
    if (table.paths.size() > 1)
        return tr("%1 and %2 more").arg(file, grouped(std::uint64_t(table.paths.size() - 1)));
    return table.options.member.isEmpty() ? file : tr("%1 in %2").arg(table.options.member, file);
}

SourceSpec withAbsolutePaths(SourceSpec table)
{
    for (QString &path : table.paths) {
        if (path != u"-")
            path = QFileInfo(path).absoluteFilePath();
    }
    return table;
}

} // namespace riffle
