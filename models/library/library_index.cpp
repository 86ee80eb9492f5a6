#include "library/library_index.h"

#include "core/wording.h"
#include "library/citation.h"

#include <QFile>
#include <QJsonDocument>

namespace riffle {

namespace {

constexpr int indexVersion = 1;

QString createdIfAbsent(const QString &path)
{
    QFile(path).open(QIODevice::NewOnly);
    return path;
}

/// Keys and file names become paths, and an index may have come from elsewhere.
bool hasPlainNames(const QString &key, const StoredDataset &dataset)
{
    return key == safeFileName(key) && key == dataset.entry.key && !dataset.files.isEmpty()
           && std::ranges::all_of(dataset.files, [](const DownloadedFile &file) {
                  return file.name == safeFileName(file.name);
              });
}

} // namespace

QString LibraryIndex::pathIn(const QString &libraryFolder)
{
    return libraryFolder + "/riffle-library.sqlite";
}

LibraryIndex::LibraryIndex(QString libraryFolder)
    : m_folder(std::move(libraryFolder))
    , m_database(createdIfAbsent(pathIn(m_folder)), pathIn(m_folder),
                 sqlite::Connection::Access::Write)
{
    const int version = m_database.run("PRAGMA user_version").first().first().toInt();
    if (version > indexVersion) {
        throw Error({.file = pathIn(m_folder)}, tr("A later version of Riffle made this library."),
                    tr("Update Riffle to use it."));
    }
    if (version == 0) {
        m_database.run("BEGIN IMMEDIATE");
        m_database.run("CREATE TABLE IF NOT EXISTS datasets (key TEXT PRIMARY KEY, name TEXT, "
                       "downloaded TEXT, citation TEXT, entry TEXT)");
        m_database.run(
            "CREATE TABLE IF NOT EXISTS files (key TEXT, name TEXT, source TEXT, size INTEGER, "
            "sha256 TEXT)");
        m_database.run(QStringLiteral("PRAGMA user_version = %1").arg(indexVersion));
        m_database.run("COMMIT");
    }
}

QList<StoredDataset> LibraryIndex::datasets(const QString &key)
{
    QList<StoredDataset> all;
    m_database.run("BEGIN");
    for (const QStringList &row :
         m_database.run("SELECT key, downloaded, entry FROM datasets WHERE ?1 IN "
                        "('', key) ORDER BY name COLLATE NOCASE",
                        {key})) {
        const QJsonObject entry = QJsonDocument::fromJson(row[2].toUtf8()).object();
        StoredDataset dataset{.entry = withBuiltInFiles(CatalogueEntry::fromJson(entry)),
                              .folder = m_folder + u'/' + row[0],
                              .downloaded = QDateTime::fromString(row[1], Qt::ISODate)};
        for (const QStringList &file : m_database.run(
                 "SELECT name, source, size, sha256 FROM files WHERE key = ? ORDER BY rowid",
                 {row[0]}))
            dataset.files.append({file[0], QUrl(file[1]), file[2].toULongLong(), file[3]});
        if (hasPlainNames(row[0], dataset))
            all.append(dataset);
    }
    m_database.run("COMMIT");
    return all;
}

void LibraryIndex::record(const StoredDataset &dataset)
{
    const CatalogueEntry &entry = dataset.entry;
    const QByteArray json = QJsonDocument(entry.toJson()).toJson(QJsonDocument::Compact);
    m_database.run("BEGIN IMMEDIATE");
    deleteRows(entry.key);
    m_database.run("INSERT INTO datasets VALUES (?, ?, ?, ?, ?)",
                   {entry.key, entry.name, dataset.downloaded.toString(Qt::ISODate),
                    citationText(entry), QString::fromUtf8(json)});
    for (const DownloadedFile &file : dataset.files) {
        m_database.run("INSERT INTO files VALUES (?, ?, ?, ?, ?)",
                       {entry.key, file.name, file.source.toString(QUrl::RemoveUserInfo),
                        QString::number(file.size), file.sha256});
    }
    m_database.run("COMMIT");
}

void LibraryIndex::forget(const QString &key)
{
    m_database.run("BEGIN IMMEDIATE");
    deleteRows(key);
    m_database.run("COMMIT");
}

void LibraryIndex::deleteRows(const QString &key)
{
    m_database.run("DELETE FROM datasets WHERE key = ?", {key});
    m_database.run("DELETE FROM files WHERE key = ?", {key});
}

} // namespace riffle
