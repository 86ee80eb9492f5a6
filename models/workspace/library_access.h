#pragma once

#include "library/library.h"
#include "workspace/workspace.h"

#include <QSet>
#include <QTimer>

namespace riffle {

/// The library and UCI's catalogue for the window's thread: every call returns at once.
class LibraryAccess : public QObject
{
    Q_OBJECT

public:
    explicit LibraryAccess(Workspace &workspace);

    const QList<StoredDataset> &stored() const { return m_stored; }
    /// The built-in datasets and, after searchOnline(), the names of UCI's others.
    const QList<CatalogueEntry> &available() const { return m_available; }
    /// UCI's record of the dataset if it has been looked up, else the entry itself.
    CatalogueEntry bestDescription(const CatalogueEntry &entry) const;
    bool isSearching() const { return m_search.isRunning(); }
    bool knowsAllOfUci() const { return m_knowsAllOfUci; }
    bool isDownloading(const QString &key) const { return m_downloading.contains(key); }

    void refresh();
    void searchOnline();
    void lookUp(int uciId);
    /// Once the user has dwelt on it, so that typing and arrow keys cause no requests.
    void lookUpSoon(int uciId);
    /// Opens the dataset's first table, after downloading it if need be.
    void fetchAndOpen(const CatalogueEntry &entry, const DownloadOptions &options = {});
    void open(const KnownTable &table);
    void remove(const StoredDataset &dataset);
    void moveTo(const QString &folder);

signals:
    void changed();
    void failed(const riffle::Error &error);
    /// To accept the file, fetch it again with DownloadOptions::acceptChanged.
    void checksumDiffered(const riffle::CatalogueEntry &entry, const riffle::Error &error);

private:
    Background::Handlers reportingFailure();
    QueuedJob *addJob(const QString &title, Work work);

    Workspace &m_workspace;
    QList<StoredDataset> m_stored;
    QList<CatalogueEntry> m_available = catalogue();
    QHash<QString, CatalogueEntry> m_described;
    QSet<QString> m_downloading;
    bool m_knowsAllOfUci = false;
    int m_dweltOn = 0;
    QTimer m_dwell;
    Background m_listing;
    Background m_search;
    Background m_lookUp;
};

} // namespace riffle
