#include "library/library.h"

#include "core/buffer.h"
#include "core/resources.h"
#include "core/wording.h"
#include "library/library_index.h"
#include "library/uci_api.h"
#include "storage/output_file.h"

#include <QDir>
#include <QLockFile>
#include <QSettings>
#include <QStandardPaths>

#include <filesystem>

namespace riffle {

namespace {

const QLatin1String folderSetting("folder");
const QLatin1String packagedKey("fashion-mnist");
const QLatin1String packagedFolder("datasets/fashion-mnist");

QSettings librarySettings()
{
    return {QSettings::IniFormat, QSettings::UserScope, "riffle", "library"};
}

void makeFolder(const QString &path)
{
    std::error_code error;
    std::filesystem::create_directories(QFileInfo(path).filesystemFilePath(), error);
    if (error)
        throw Error::fromSystem(path, tr("Cannot make the folder"), error.value());
}

/// Keeps other threads and processes away from one dataset. A dead process's lock is taken over.
class DatasetLock
{
public:
    DatasetLock(const QString &stagingFolder, Job &job)
        : m_file(stagingFolder + ".lock")
    {
        makeFolder(QFileInfo(stagingFolder).path());
        m_file.setStaleLockTime(0);
        job.beginStage(tr("Waiting for another download of this dataset"));
        while (!m_file.tryLock()) {
            if (m_file.error() != QLockFile::LockFailedError) {
                throw Error({.file = stagingFolder}, tr("The library cannot be written to."),
                            tr("Check its permissions and the room on its disk."));
            }
            pauseFor(std::chrono::milliseconds(50), job);
        }
    }

private:
    QLockFile m_file;
};

bool isIntact(const StoredDataset &dataset)
{
    return std::ranges::all_of(dataset.files, [&](const DownloadedFile &file) {
        return std::uint64_t(QFileInfo(dataset.folder + u'/' + file.name).size()) == file.size;
    });
}

/// Debian's dataset-fashion-mnist.
std::optional<StoredDataset> packagedDataset()
{
    const QString folder = QStandardPaths::locate(QStandardPaths::GenericDataLocation,
                                                  packagedFolder, QStandardPaths::LocateDirectory);
    if (folder.isEmpty())
        return std::nullopt;
    StoredDataset dataset{.entry = *builtInEntry(packagedKey), .folder = folder};
    for (const RemoteFile &file : std::as_const(dataset.entry.files)) {
        const QFileInfo installed(folder + u'/' + file.name);
        if (!installed.isFile())
            return std::nullopt;
        dataset.files.append({.name = file.name, .size = std::uint64_t(installed.size())});
    }
    return dataset;
}

/// A second name on the same disk, a copy on another.
void linkOrCopy(const QString &from, const QString &to, Job &job)
{
    std::error_code notLinked;
    std::filesystem::create_hard_link(QFileInfo(from).filesystemFilePath(),
                                      QFileInfo(to).filesystemFilePath(), notLinked);
    if (!notLinked)
        return;
    const File source = File::openToRead(from);
    const std::uint64_t size = source.status().size;
    OutputFile copy(to, true);
    Bytes piece(MiB);
    while (const std::size_t got = source.readAt(copy.size(), piece)) {
        job.checkpoint();
        copy.write({piece.data(), got});
        job.report(copy.size(), size);
    }
    copy.commit();
}

} // namespace

Library::Library()
    : m_folder(librarySettings().value(folderSetting).toString())
{
    if (m_folder.isEmpty()) {
        m_folder = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)
                   + "/riffle/library";
    }
}

Library::Library(QString folder)
    : m_folder(std::move(folder))
{
}

QList<StoredDataset> Library::datasets() const
{
    QList<StoredDataset> all = recorded();
    all.removeIf(std::not_fn(isIntact));
    const bool downloadedToo = std::ranges::any_of(
        all, [](const StoredDataset &dataset) { return dataset.entry.key == packagedKey; });
    if (const std::optional<StoredDataset> packaged = packagedDataset(); packaged && !downloadedToo)
        all.append(*packaged);
    return all;
}

std::optional<StoredDataset> Library::find(const QString &key) const
{
    if (const QList<StoredDataset> found = recorded(key); !found.isEmpty() && isIntact(found[0]))
        return found[0];
    return key == packagedKey ? packagedDataset() : std::nullopt;
}

StoredDataset Library::fetch(const CatalogueEntry &entry, const DownloadOptions &options, Job &job,
                             bool again) const
{
    const auto stored = [&] { return again ? std::nullopt : find(entry.key); };
    if (const std::optional<StoredDataset> dataset = stored())
        return *dataset;
    if (entry.files.isEmpty()) {
        throw Error({}, tr("UCI only links to “%1”, and does not hold its files.").arg(entry.name),
                    tr("Get them through %1").arg(entry.page.toString()));
    }
    sweepStaging();
    const QString staging = stagingFolder(entry.key);
    const DatasetLock lock(staging, job);
    if (const std::optional<StoredDataset> dataset = stored())
        return *dataset; // Whoever held the lock has fetched it.

    makeFolder(staging);
    StoredDataset dataset{.entry = entry, .folder = m_folder + u'/' + entry.key};
    const bool fromCatalogue = entry.uciId > 0 || builtInEntry(entry.key);
    for (RemoteFile file : entry.files) {
        if (fromCatalogue)
            file.urls = mirrorsOf(file);
        dataset.files.append(download(file, staging, options, job));
    }

    makeFolder(dataset.folder);
    for (const DownloadedFile &file : std::as_const(dataset.files)) {
        const QString staged = staging + u'/' + file.name;
        // Read-only, since an edited file would no longer be the dataset that the index names.
        QFile::setPermissions(staged, QFile::permissions(staged) & ~QFile::Permissions(0x2222));
        File::rename(staged, dataset.folder + u'/' + file.name, true);
    }
    File::syncFolder(dataset.folder);
    dataset.downloaded = QDateTime::currentDateTimeUtc();
    LibraryIndex(m_folder).record(dataset);
    QDir(staging).removeRecursively();
    return dataset;
}

void Library::remove(const QString &key, Job &job) const
{
    const DatasetLock lock(stagingFolder(key), job);
    for (const StoredDataset &dataset : recorded(key)) {
        for (const QString &path : dataset.paths()) {
            if (QFile file(path); file.exists() && !file.remove())
                throw Error({.file = path}, tr("Cannot delete it: %1.").arg(file.errorString()));
        }
        LibraryIndex(m_folder).forget(key);
        QDir().rmdir(dataset.folder);
    }
}

void Library::moveTo(const QString &folder, Job &job) const
{
    const Library target(QDir::cleanPath(QFileInfo(folder).absoluteFilePath()));
    if (isSameFile(target.m_folder, m_folder))
        return;
    if (!QDir(target.m_folder).isEmpty() && !QFile::exists(LibraryIndex::pathIn(target.m_folder))) {
        throw Error({.file = target.m_folder}, tr("The folder is neither empty nor a library."),
                    tr("Choose a new or an empty folder."));
    }
    makeFolder(target.m_folder);
    const LibraryIndex marksItAsLibrary(target.m_folder);

    QList<StoredDataset> moving = recorded();
    moving.removeIf(std::not_fn(isIntact));
    for (const StoredDataset &dataset : std::as_const(moving))
        target.adopt(dataset, job);

    QSettings settings = librarySettings();
    settings.setValue(folderSetting, target.m_folder);
    settings.sync();
    if (settings.status() != QSettings::NoError)
        throw Error({.file = settings.fileName()}, tr("Cannot save the library's new place."));
    for (const StoredDataset &dataset : std::as_const(moving))
        remove(dataset.entry.key, job);
}

QList<StoredDataset> Library::recorded(const QString &key) const
{
    if (!QFile::exists(LibraryIndex::pathIn(m_folder)))
        return {};
    return LibraryIndex(m_folder).datasets(key);
}

QString Library::stagingFolder(const QString &key) const
{
    return m_folder + "/.unfinished/" + key;
}

/// Deletes what downloads left behind a week ago or more.
void Library::sweepStaging() const
{
    const QDateTime weekAgo = QDateTime::currentDateTime().addDays(-7);
    const auto folders = QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks;
    for (const QFileInfo &folder : QDir(stagingFolder({})).entryInfoList(folders)) {
        QLockFile lock(folder.filePath() + ".lock");
        lock.setStaleLockTime(0);
        if (folder.lastModified() < weekAgo && lock.tryLock())
            QDir(folder.filePath()).removeRecursively();
    }
}

void Library::adopt(StoredDataset dataset, Job &job) const
{
    const DatasetLock lock(stagingFolder(dataset.entry.key), job);
    job.beginStage(tr("Moving %1").arg(dataset.entry.name));
    const QStringList from = dataset.paths();
    dataset.folder = m_folder + u'/' + dataset.entry.key;
    makeFolder(dataset.folder);
    for (qsizetype file = 0; file < from.size(); ++file)
        linkOrCopy(from[file], dataset.paths()[file], job);
    File::syncFolder(dataset.folder);
    LibraryIndex(m_folder).record(dataset);
}

std::optional<StoredDataset> datasetInFolder(const QString &folder)
{
    const QFileInfo place(folder);
    if (folder.endsWith(packagedFolder))
        return packagedDataset();
    if (!QFile::exists(LibraryIndex::pathIn(place.path())))
        return std::nullopt;
    return Library(place.path()).find(place.fileName());
}

} // namespace riffle
