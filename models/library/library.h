#pragma once

#include "library/stored_dataset.h"

namespace riffle {

/// The folder of downloaded datasets. Any number of threads and processes may use one at once.
class Library
{
public:
    /// The user's: in the XDG data folder unless it has been moved. It may not exist yet.
    Library();
    explicit Library(QString folder);

    const QString &folder() const { return m_folder; }

    /// Those whose files are all there, and those that system packages have installed.
    QList<StoredDataset> datasets() const;
    std::optional<StoredDataset> find(const QString &key) const;

    /// The stored dataset, downloaded first if it is not there or if `again` is set.
    StoredDataset fetch(const CatalogueEntry &entry, const DownloadOptions &options, Job &job,
                        bool again = false) const;
    /// Deletes the files that were downloaded, and no others.
    void remove(const QString &key, Job &job) const;
    /// Makes an empty folder, or another library, the user's library and takes every dataset there.
    /// Until that has succeeded, this one stays as it is.
    void moveTo(const QString &folder, Job &job) const;

private:
    QList<StoredDataset> recorded(const QString &key = {}) const;
    QString stagingFolder(const QString &key) const;
    void sweepStaging() const;
    void adopt(StoredDataset dataset, Job &job) const;

    QString m_folder;
};

/// The dataset that has this folder to itself, in any library.
std::optional<StoredDataset> datasetInFolder(const QString &folder);

} // namespace riffle
