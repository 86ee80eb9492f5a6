#include "library/download/inspection.h"

#include "core/buffer.h"
#include "core/error.h"
#include "core/resources.h"
#include "core/wording.h"
#include "storage/compression/codec.h"
#include "storage/file.h"
#include "storage/inputs/streams.h"
#include "storage/open_input.h"

#include <QFile>
#include <QJsonDocument>
#include <QRegularExpression>

#include <archive.h>

#include <algorithm>

namespace riffle {

namespace {

constexpr std::size_t inspectedBytes = 4 * KiB;

QByteArray firstBytesOf(const QString &path)
{
    QByteArray head(inspectedBytes, 0);
    head.resize(qsizetype(File::openToRead(path).readAt(0, {head.data(), inspectedBytes})));
    return head;
}

bool isZip(const QByteArray &head)
{
    return head.startsWith("PK\x03\x04");
}

bool isWebPage(const QByteArray &head)
{
    static const QRegularExpression start(
        QStringLiteral(R"(\A\s*(?:(?><\?xml.*?\?>|<!--.*?-->)\s*)*+)"
                       R"(<(?:!doctype\s+html|html|head|body|title|meta|h1|script|error)[\s>])"),
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption);
    return start.match(QString::fromUtf8(head.mid(head.startsWith("\xEF\xBB\xBF") ? 3 : 0)))
        .hasMatch();
}

/// One small JSON object with nothing in it but the account of a failure.
bool isErrorReport(const QByteArray &head)
{
    const QJsonObject report = QJsonDocument::fromJson(head).object();
    const bool failed = report[u"status"].toInt() >= 400 || report[u"ok"] == QJsonValue(false)
                        || report[u"error"].isString() || report[u"error"].isObject();
    return failed && !report[u"data"].isArray();
}

/// Only the zip's own directory and CRCs count. Opening it as an Archive would also unpack the
/// archives inside, whose faults no second download could mend.
std::optional<QString> damageInZip(const QString &path, Job &job)
{
    const std::unique_ptr<archive, int (*)(archive *)> zip(archive_read_new(), archive_read_free);
    archive_read_support_format_zip_seekable(zip.get());
    Bytes piece(256 * KiB);
    if (archive_read_open_filename(zip.get(), QFile::encodeName(path), piece.size()) != ARCHIVE_OK)
        return tr("The zip file lacks its end.");

    const std::uint64_t size = File::statusOf(path)->size;
    const QString damaged = tr("The zip file is damaged.");
    archive_entry *entry = nullptr;
    for (int found; (found = archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF;) {
        if (found < ARCHIVE_WARN)
            return damaged;
        la_ssize_t got = 0;
        while ((got = archive_read_data(zip.get(), piece.data(), piece.size())) > 0) {
            job.checkpoint();
            job.report(std::uint64_t(archive_filter_bytes(zip.get(), -1)), size);
        }
        // ARCHIVE_FAILED is a method or an encryption that libarchive lacks, and no damage.
        if (got < 0 && got != ARCHIVE_FAILED)
            return damaged;
    }
    return std::nullopt;
}

std::optional<QString> damageInCompressed(const QString &path, Job &job)
{
    try {
        readThrough(*openFile(path, job), job, 0);
        return std::nullopt;
    } catch (const Error &error) {
        return error.cause();
    }
}

} // namespace

std::optional<QString> whyNotData(const QString &path, const QString &name)
{
    const QByteArray head = firstBytesOf(path);
    if (head.isEmpty())
        return tr("The server sent an empty file.");
    if (isWebPage(head))
        return tr("The server sent a web page instead of data.");
    if (isErrorReport(head) || (promisesSelfChecking(name) && !isSelfChecking(path))) {
        return tr("The server sent %1 instead of the file.")
            .arg(quotedExcerpt(head.trimmed().toStdString()));
    }
    return std::nullopt;
}

bool isSelfChecking(const QString &path)
{
    const QByteArray head = firstBytesOf(path);
    const Codec codec = codecOfContent(head.toStdString());
    return isZip(head) || (codec != Codec::None && codec != Codec::Compress);
}

bool promisesSelfChecking(const QString &name)
{
    static const QStringList endings{"zip", "npz", "gz", "tgz", "zst", "xz", "bz2"};
    return name.contains(u'.') && endings.contains(name.section(u'.', -1), Qt::CaseInsensitive);
}

std::optional<QString> damageIn(const QString &path, Job &job)
{
    job.beginStage(tr("Checking"));
    return isZip(firstBytesOf(path)) ? damageInZip(path, job) : damageInCompressed(path, job);
}

} // namespace riffle
