#pragma once

#include "library/stored_dataset.h"

#include <memory>

struct sqlite3;

namespace riffle {

/// The SQLite file in which a library records its datasets. Any number of processes may have it
/// open: each change is one transaction.
class LibraryIndex
{
public:
    static QString pathIn(const QString &libraryFolder);

    /// Makes the file if there is none, and refuses one from a later version of Riffle.
    explicit LibraryIndex(QString libraryFolder);

    /// By name; with a key, that one only.
    QList<StoredDataset> datasets(const QString &key = {});
    void record(const StoredDataset &dataset);
    void forget(const QString &key);

private:
    /// Returns the rows of the result, as text.
    QList<QStringList> run(const char *sql, const QStringList &values = {});
    void deleteRows(const QString &key);
    [[noreturn]] void fail() const;

    QString m_folder;
    std::unique_ptr<sqlite3, int (*)(sqlite3 *)> m_database;
};

} // namespace riffle
