#include "storage/cache.h"

#include "core/resources.h"

#include <QDateTime>
#include <QDir>

#include <atomic>

namespace riffle {

namespace {

std::atomic<std::uint64_t> chosenCacheLimit = usualCacheLimit;
std::atomic<std::uint64_t> bytesInCopies = 0;

/// Running jobs and the user may have files in the folder too, so only its own parts count.
QFileInfoList cachedFiles()
{
    QFileInfoList files;
    for (const QFileInfo &part :
         QDir(cacheFolder())
             .entryInfoList({"summaries", "sample-*"}, QDir::Dirs | QDir::NoSymLinks))
        files << QDir(part.filePath()).entryInfoList(QDir::Files);
    return files;
}

std::uint64_t sizeWithCopies(const QFileInfoList &files)
{
    std::uint64_t bytes = bytesInCopies;
    for (const QFileInfo &file : files)
        bytes += std::uint64_t(file.size());
    return bytes;
}

} // namespace

std::uint64_t cacheLimit()
{
    return chosenCacheLimit;
}

void setCacheLimit(std::uint64_t bytes)
{
    chosenCacheLimit = bytes;
}

std::uint64_t cacheSize()
{
    return sizeWithCopies(cachedFiles());
}

void trimCache(std::uint64_t bytes, const QStringList &inUse)
{
    QFileInfoList files = cachedFiles();
    std::ranges::sort(files, std::less(),
                      [](const QFileInfo &file) { return file.lastModified(); });
    std::uint64_t size = sizeWithCopies(files);
    for (const QFileInfo &file : files) {
        if (size > bytes && !inUse.contains(file.filePath()) && QFile::remove(file.filePath()))
            size -= std::uint64_t(file.size());
    }
}

CacheShare::~CacheShare()
{
    bytesInCopies -= m_bytes;
}

void CacheShare::add(std::uint64_t bytes)
{
    m_bytes += bytes;
    bytesInCopies += bytes;
}

bool CacheShare::isExhausted()
{
    return bytesInCopies >= chosenCacheLimit;
}

} // namespace riffle
