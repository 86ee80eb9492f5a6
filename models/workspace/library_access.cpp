#include "workspace/library_access.h"

#include "library/search.h"
#include "library/uci_api.h"

#include <QFile>

namespace riffle {

namespace {

/// Someone is watching, and would rather see an error than wait.
constexpr Patience whileBrowsing{.stall = std::chrono::seconds(15), .retries = 1};

} // namespace

LibraryAccess::LibraryAccess(Workspace &workspace)
    : m_workspace(workspace)
{
    m_dwell.setSingleShot(true);
    m_dwell.setInterval(std::chrono::milliseconds(250));
    connect(&m_dwell, &QTimer::timeout, this, [this] { lookUp(m_dweltOn); });
    refresh();
}

CatalogueEntry LibraryAccess::bestDescription(const CatalogueEntry &entry) const
{
    return m_described.value(entry.key, entry);
}

void LibraryAccess::refresh()
{
    const auto list = [this](Job &) -> Delivery {
        return [this, stored = Library().datasets()] {
            if (!std::ranges::equal(stored, m_stored, {}, &StoredDataset::folder,
                                    &StoredDataset::folder)) {
                m_stored = stored;
                emit changed();
            }
        };
    };
    m_listing.start(list, reportingFailure());
}

void LibraryAccess::searchOnline()
{
    const auto search = [this](Job &job) -> Delivery {
        return
            [this, all = combined(catalogue(), riffle::searchOnline({}, whileBrowsing, job), {})] {
                m_available = all;
                m_knowsAllOfUci = true;
                emit changed();
            };
    };
    m_search.start(search, reportingFailure());
    emit changed();
}

void LibraryAccess::lookUp(int uciId)
{
    const auto describe = [this, uciId](Job &job) -> Delivery {
        return [this, entry = describeOnline(uciId, whileBrowsing, job)] {
            m_described[entry.key] = entry;
            emit changed();
        };
    };
    m_lookUp.start(describe, reportingFailure());
}

void LibraryAccess::lookUpSoon(int uciId)
{
    if (std::exchange(m_dweltOn, uciId) != uciId && !m_described.contains(uciKey(uciId)))
        m_dwell.start();
}

void LibraryAccess::fetchAndOpen(const CatalogueEntry &entry, const DownloadOptions &options)
{
    if (isDownloading(entry.key))
        return;
    for (const StoredDataset &dataset : std::as_const(m_stored)) {
        if (dataset.entry.key == entry.key && QFile::exists(dataset.paths().first()))
            return open(dataset.mainTables().first());
    }

    const auto fetch = [this, entry = bestDescription(entry), options](Job &job) -> Delivery {
        const CatalogueEntry full =
            entry.page.isEmpty() ? describeOnline(entry.uciId, options.patience, job) : entry;
        try {
            return [this, table = Library().fetch(full, options, job).mainTables().first()] {
                open(table);
            };
        } catch (const ChecksumMismatch &mismatch) {
            return [this, full, mismatch] { emit checksumDiffered(full, mismatch); };
        }
    };
    m_downloading.insert(entry.key);
    connect(addJob(entry.name, fetch), &QueuedJob::ended, this, [this, key = entry.key] {
        m_downloading.remove(key);
        emit changed();
    });
    emit changed();
}

void LibraryAccess::open(const KnownTable &table)
{
    // The dataset looks up the rest, beneath any options that the user has chosen for it before.
    m_workspace.open({.spec = {table.spec.paths, {.member = table.spec.options.member}}});
}

void LibraryAccess::remove(const StoredDataset &dataset)
{
    addJob(tr("Removing %1").arg(dataset.entry.name), [key = dataset.entry.key](Job &job) {
        Library().remove(key, job);
        return Delivery();
    });
}

void LibraryAccess::moveTo(const QString &folder)
{
    addJob(tr("Moving the library"), [this, folder](Job &job) -> Delivery {
        Library().moveTo(folder, job);
        return [this] { emit changed(); };
    });
}

Background::Handlers LibraryAccess::reportingFailure()
{
    return {.failed = [this](const Error &error) {
        emit changed();
        emit failed(error);
    }};
}

QueuedJob *LibraryAccess::addJob(const QString &title, Work work)
{
    QueuedJob *job = m_workspace.jobs().add(title, this, std::move(work));
    connect(job, &QueuedJob::failed, this, &LibraryAccess::failed);
    connect(job, &QueuedJob::ended, this, &LibraryAccess::refresh);
    return job;
}

} // namespace riffle
