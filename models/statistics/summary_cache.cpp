#include "statistics/summarise.h"
#include "statistics/summary_bytes.h"
#include "statistics/value_key.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>

namespace riffle {

namespace {

constexpr qint64 summaryCacheBytes = 64 * MiB;

QDir summaryFolder()
{
    return cacheFolder() + QStringLiteral("/summaries");
}

/// The name covers the layout too, so a file from another version or machine is never opened.
/// Its number also rises when some input comes to be read differently.
QString summaryPath(const QByteArray &fingerprint, SummaryOptions options)
{
    const QByteArray layout = "3 " RIFFLE_VERSION " " + QSysInfo::buildAbi().toLatin1();
    const QByteArray hash = QCryptographicHash::hash(layout + ValueBytes::of(options) + fingerprint,
                                                     QCryptographicHash::Sha256);
    return summaryFolder().filePath(QString::fromLatin1(hash.first(16).toHex()));
}

QByteArray checksumOf(const QByteArray &bytes)
{
    const ValueKey hash = keyOfText({bytes.constData(), std::size_t(bytes.size())});
    return {reinterpret_cast<const char *>(&hash), sizeof hash};
}

void dropOldSummaries()
{
    qint64 kept = 0;
    for (const QFileInfo &file : summaryFolder().entryInfoList(QDir::Files, QDir::Time)) {
        kept += std::max<qint64>(file.size(), 64 * KiB);
        if (kept > summaryCacheBytes)
            QFile::remove(file.filePath());
    }
}

} // namespace

std::optional<TableSummary> cachedSummary(const QByteArray &fingerprint,
                                          const SummaryOptions &options)
{
    QFile file(summaryPath(fingerprint, options));
    if (fingerprint.isEmpty() || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QByteArray checksum = file.read(sizeof(ValueKey));
    const QByteArray stored = file.readAll();
    if (checksum != checksumOf(stored))
        return std::nullopt;
    return ValueBytes::read<TableSummary>(stored);
}

void cacheSummary(const QByteArray &fingerprint, const TableSummary &summary)
{
    const bool hasFeatures = std::ranges::any_of(
        summary.columns, [](const ColumnSummary &column) { return column.features != nullptr; });
    if (fingerprint.isEmpty() || !summary.complete || hasFeatures
        || !summaryFolder().mkpath(QStringLiteral(".")))
        return;
    const QByteArray stored = ValueBytes::of(TableSummary(summary));
    // It quotes the data, so it is the owner's alone. A failed write shows in the checksum.
    QSaveFile file(summaryPath(fingerprint, summary.options));
    if (file.open(QIODevice::WriteOnly)
        && file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)) {
        file.write(checksumOf(stored) + stored);
        file.commit();
    }
    dropOldSummaries();
}

} // namespace riffle
