#pragma once

#include "formats/sqlite/connection.h"
#include "library/stored_dataset.h"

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
    void deleteRows(const QString &key);

    QString m_folder;
    sqlite::Connection m_database;
};

} // namespace riffle
