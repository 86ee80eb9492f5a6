#include "library/catalogue.h"

#include "core/error.h"
#include "core/wording.h"

#include <QCryptographicHash>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>

namespace riffle {

namespace {

QString lettersAndDigits(QString text)
{
    text.removeIf([](QChar character) { return !character.isLetterOrNumber(); });
    return text.toCaseFolded();
}

QStringList withRangesSpelledOut(const QStringList &names)
{
    static const QRegularExpression range(QStringLiteral(R"(^(.*)\{(\d{1,3})\.\.(\d{1,3})\}$)"));
    QStringList all;
    for (const QString &name : names) {
        const QRegularExpressionMatch match = range.match(name);
        if (!match.hasMatch()) {
            all.append(name);
            continue;
        }
        for (int number = match.captured(2).toInt(); number <= match.captured(3).toInt(); ++number)
            all.append(match.captured(1) + QString::number(number));
    }
    return all;
}

/// The keys of the JSON form, each beside its member: one list for reading and writing.
template<typename Record, typename Visit>
void forEachKey(Record &record, Visit visit)
{
    using Plain = std::remove_const_t<Record>;
    if constexpr (std::is_same_v<Plain, RemoteFile>) {
        visit(u"name", record.name);
        visit(u"urls", record.urls);
        visit(u"size", record.size);
        visit(u"sha256", record.sha256);
        visit(u"md5", record.md5);
    } else if constexpr (std::is_same_v<Plain, CatalogueTable>) {
        visit(u"title", record.title);
        visit(u"file", record.file);
        visit(u"member", record.member);
        visit(u"rows", record.rows);
        visit(u"test", record.test);
        visit(u"secondary", record.secondary);
    } else if constexpr (std::is_same_v<Plain, Variable>) {
        visit(u"name", record.name);
        visit(u"role", record.role);
        visit(u"type", record.type);
        visit(u"description", record.description);
    } else {
        visit(u"key", record.key);
        visit(u"uciId", record.uciId);
        visit(u"name", record.name);
        visit(u"abstract", record.abstract);
        visit(u"tasks", record.tasks);
        visit(u"creators", record.creators);
        visit(u"year", record.year);
        visit(u"doi", record.doi);
        visit(u"licence", record.licence);
        visit(u"citationRequest", record.citationRequest);
        visit(u"page", record.page);
        visit(u"rows", record.rows);
        visit(u"features", record.features);
        visit(u"variables", record.variables);
        visit(u"files", record.files);
        visit(u"tables", record.tables);
        visit(u"options", record.options);
        visit(u"leaks", record.leaks);
    }
}

template<typename T>
concept IsList = std::is_same_v<T, QList<typename T::value_type>>;

/// Null for what is empty or 0, which is then left out.
template<typename T>
QJsonValue jsonOf(const T &value)
{
    if constexpr (std::is_same_v<T, QString>) {
        return value.isEmpty() ? QJsonValue() : value;
    } else if constexpr (std::is_same_v<T, QUrl>) {
        return jsonOf(value.toString(QUrl::FullyEncoded | QUrl::RemoveUserInfo));
    } else if constexpr (std::is_same_v<T, bool>) {
        return value ? value : QJsonValue();
    } else if constexpr (std::is_integral_v<T>) {
        return value == 0 ? QJsonValue() : qint64(value);
    } else if constexpr (std::is_same_v<T, ReadOptions>) {
        return value.toJson();
    } else if constexpr (IsList<T>) {
        QJsonArray items;
        for (const auto &item : value)
            items.append(jsonOf(item));
        return items.isEmpty() ? QJsonValue() : items;
    } else {
        QJsonObject object;
        forEachKey(value, [&](QStringView key, const auto &member) {
            if (const QJsonValue json = jsonOf(member); !json.isNull())
                object[key] = json;
        });
        return object;
    }
}

template<typename T>
void readJson(const QJsonValue &json, T &value)
{
    if constexpr (std::is_same_v<T, QString> || std::is_same_v<T, QUrl>) {
        value = T(json.toString());
    } else if constexpr (std::is_same_v<T, bool>) {
        value = json.toBool();
    } else if constexpr (std::is_integral_v<T>) {
        value = T(json.toInteger());
    } else if constexpr (std::is_same_v<T, ReadOptions>) {
        value = ReadOptions::fromJson(json.toObject());
    } else if constexpr (IsList<T>) {
        for (const QJsonValue item : json.toArray())
            readJson(item, value.emplace_back());
    } else {
        forEachKey(value, [&](QStringView key, auto &member) { readJson(json[key], member); });
    }
}

QList<CatalogueEntry> loadCatalogue()
{
    QFile file(QStringLiteral(":/catalogue/datasets.json"));
    file.open(QIODevice::ReadOnly);
    QList<CatalogueEntry> entries;
    for (const QJsonValue json : QJsonDocument::fromJson(file.readAll()).array())
        entries.append(CatalogueEntry::fromJson(json.toObject()));
    std::sort(entries.begin(), entries.end(), [](const auto &first, const auto &second) {
        return first.name.compare(second.name, Qt::CaseInsensitive) < 0;
    });
    return entries;
}

} // namespace

std::uint64_t CatalogueEntry::downloadSize() const
{
    std::uint64_t total = 0;
    for (const RemoteFile &file : files) {
        if (file.size == 0)
            return 0;
        total += file.size;
    }
    return total;
}

bool CatalogueEntry::matches(const QString &text) const
{
    const QString plainName = lettersAndDigits(name);
    return isCalled(text) || std::ranges::all_of(text.split(u' '), [&](const QString &word) {
               return plainName.contains(lettersAndDigits(word));
           });
}

bool CatalogueEntry::isCalled(const QString &text) const
{
    const QString plain = lettersAndDigits(text);
    return !plain.isEmpty()
           && (plain == id() || plain == lettersAndDigits(key) || plain == lettersAndDigits(name));
}

QJsonObject CatalogueEntry::toJson() const
{
    return jsonOf(*this).toObject();
}

CatalogueEntry CatalogueEntry::fromJson(const QJsonObject &json)
{
    CatalogueEntry entry;
    readJson(json, entry);
    entry.options.names = withRangesSpelledOut(entry.options.names);
    for (CatalogueTable &table : entry.tables) {
        if (table.file.isEmpty())
            table.file = entry.files.value(0).name;
    }
    return entry;
}

const QList<CatalogueEntry> &catalogue()
{
    static const QList<CatalogueEntry> entries = loadCatalogue();
    return entries;
}

const CatalogueEntry *builtInEntry(const QString &key)
{
    const auto found = std::ranges::find(catalogue(), key, &CatalogueEntry::key);
    return found == catalogue().end() ? nullptr : &*found;
}

CatalogueEntry withBuiltInFiles(CatalogueEntry entry)
{
    if (const CatalogueEntry *known = builtInEntry(entry.key)) {
        entry.rows = known->rows;
        entry.files = known->files;
        entry.tables = known->tables;
        entry.options = known->options;
        entry.leaks = known->leaks;
    }
    return entry;
}

QList<CatalogueEntry> matching(QList<CatalogueEntry> entries, const QString &text)
{
    entries.removeIf([&](const CatalogueEntry &entry) { return !entry.matches(text); });
    std::stable_partition(entries.begin(), entries.end(),
                          [&](const CatalogueEntry &entry) { return entry.isCalled(text); });
    return entries;
}

QString uciKey(int id)
{
    return QStringLiteral("uci-%1").arg(id);
}

bool isWebAddress(const QString &text)
{
    return text.startsWith(u"http://", Qt::CaseInsensitive)
           || text.startsWith(u"https://", Qt::CaseInsensitive);
}

CatalogueEntry entryForUrl(const QUrl &url)
{
    if (!url.isValid() || !isWebAddress(url.toString()) || url.host().isEmpty())
        throw Error::wrongCall(tr("That is not an http or https address."));

    const QUrl address = url.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveFragment);
    const QByteArray hash =
        QCryptographicHash::hash(address.toEncoded(), QCryptographicHash::Sha256);
    const QString name = safeFileName(url.fileName());
    return {.key = "url-" + QString::fromLatin1(hash.toHex().left(12)),
            .name = name,
            .page = address,
            .files = {{.name = name, .urls = {url}}}};
}

QString safeFileName(const QString &name)
{
    // In UTF-8 this leaves room for an ending within the 255 bytes that file systems allow.
    constexpr qsizetype longest = 80;
    QString safe = name.right(longest);
    for (QChar &character : safe) {
        if (!character.isLetterOrNumber() && character != u'.' && character != u'_')
            character = u'-';
    }
    while (safe.startsWith(u'.') || safe.startsWith(u'-'))
        safe.remove(0, 1);
    return safe.isEmpty() ? QStringLiteral("download") : safe;
}

} // namespace riffle
