#include "library/library_index.h"

#include "core/wording.h"
#include "library/citation.h"

#include <QJsonDocument>

#include <sqlite3.h>

namespace riffle {

namespace {

constexpr int indexVersion = 1;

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
    , m_database(nullptr, sqlite3_close)
{
    sqlite3 *database = nullptr;
    const int opened = sqlite3_open(qUtf8Printable(pathIn(m_folder)), &database);
    m_database.reset(database);
    if (opened != SQLITE_OK)
        fail();
    sqlite3_busy_timeout(database, 30'000);

    const int version = run("PRAGMA user_version").first().first().toInt();
    if (version > indexVersion) {
        throw Error({.file = pathIn(m_folder)}, tr("A later version of Riffle made this library."),
                    tr("Update Riffle to use it."));
    }
    if (version == 0) {
        run("BEGIN IMMEDIATE");
        run("CREATE TABLE IF NOT EXISTS datasets (key TEXT PRIMARY KEY, name TEXT, "
            "downloaded TEXT, citation TEXT, entry TEXT)");
        run("CREATE TABLE IF NOT EXISTS files (key TEXT, name TEXT, source TEXT, size INTEGER, "
            "sha256 TEXT)");
        run(("PRAGMA user_version = " + std::to_string(indexVersion)).c_str());
        run("COMMIT");
    }
}

QList<StoredDataset> LibraryIndex::datasets(const QString &key)
{
    QList<StoredDataset> all;
    run("BEGIN");
    for (const QStringList &row : run("SELECT key, downloaded, entry FROM datasets WHERE ?1 IN "
                                      "('', key) ORDER BY name COLLATE NOCASE",
                                      {key})) {
        const QJsonObject entry = QJsonDocument::fromJson(row[2].toUtf8()).object();
        StoredDataset dataset{.entry = withBuiltInFiles(CatalogueEntry::fromJson(entry)),
                              .folder = m_folder + u'/' + row[0],
                              .downloaded = QDateTime::fromString(row[1], Qt::ISODate)};
        for (const QStringList &file :
             run("SELECT name, source, size, sha256 FROM files WHERE key = ? ORDER BY rowid",
                 {row[0]}))
            dataset.files.append({file[0], QUrl(file[1]), file[2].toULongLong(), file[3]});
        if (hasPlainNames(row[0], dataset))
            all.append(dataset);
    }
    run("COMMIT");
    return all;
}

void LibraryIndex::record(const StoredDataset &dataset)
{
    const CatalogueEntry &entry = dataset.entry;
    const QByteArray json = QJsonDocument(entry.toJson()).toJson(QJsonDocument::Compact);
    run("BEGIN IMMEDIATE");
    deleteRows(entry.key);
    run("INSERT INTO datasets VALUES (?, ?, ?, ?, ?)",
        {entry.key, entry.name, dataset.downloaded.toString(Qt::ISODate), citationText(entry),
         QString::fromUtf8(json)});
    for (const DownloadedFile &file : dataset.files) {
        run("INSERT INTO files VALUES (?, ?, ?, ?, ?)",
            {entry.key, file.name, file.source.toString(QUrl::RemoveUserInfo),
             QString::number(file.size), file.sha256});
    }
    run("COMMIT");
}

void LibraryIndex::forget(const QString &key)
{
    run("BEGIN IMMEDIATE");
    deleteRows(key);
    run("COMMIT");
}

void LibraryIndex::deleteRows(const QString &key)
{
    run("DELETE FROM datasets WHERE key = ?", {key});
    run("DELETE FROM files WHERE key = ?", {key});
}

QList<QStringList> LibraryIndex::run(const char *sql, const QStringList &values)
{
    sqlite3_stmt *statement = nullptr;
    if (sqlite3_prepare_v2(m_database.get(), sql, -1, &statement, nullptr) != SQLITE_OK)
        fail();
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt *)> owner(statement, sqlite3_finalize);
    for (int index = 0; index < values.size(); ++index)
        sqlite3_bind_text16(statement, index + 1, values[index].utf16(), -1, SQLITE_STATIC);

    QList<QStringList> rows;
    for (int step; (step = sqlite3_step(statement)) != SQLITE_DONE;) {
        if (step != SQLITE_ROW)
            fail();
        QStringList &row = rows.emplace_back();
        for (int column = 0; column < sqlite3_column_count(statement); ++column)
            row.append(reinterpret_cast<const char *>(sqlite3_column_text(statement, column)));
    }
    return rows;
}

void LibraryIndex::fail() const
{
    throw Error(
        {.file = pathIn(m_folder)},
        tr("The library's index cannot be used: %1.").arg(sqlite3_errmsg(m_database.get())),
        tr("Check that its disk has room and can be written to. If the file is damaged, "
           "delete it: the downloaded files stay, but must be fetched again to be listed."));
}

} // namespace riffle
