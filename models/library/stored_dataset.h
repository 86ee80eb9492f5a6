#pragma once

#include "library/download/download.h"
#include "library/known_table.h"

#include <QDateTime>

namespace riffle {

/// A dataset whose files are on this computer.
struct StoredDataset
{
    CatalogueEntry entry{};
    QString folder{};
    QList<DownloadedFile> files{};
    QDateTime downloaded{}; ///< Null for one that a system package installed.

    bool isFromPackage() const { return downloaded.isNull(); }
    QStringList paths() const;
    std::uint64_t size() const;

    /// One of the entry's tables, ready to open.
    KnownTable table(const CatalogueTable &table) const;
    /// What opening the dataset offers: its main tables, or its file if the catalogue knows none.
    QList<KnownTable> mainTables() const;
};

} // namespace riffle
