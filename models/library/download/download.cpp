#include "library/download/download.h"

#include "core/buffer.h"
#include "core/resources.h"
#include "core/wording.h"
#include "library/download/http_reply.h"
#include "library/download/inspection.h"
#include "library/download/partial_file.h"
#include "storage/disk_space.h"
#include "storage/open_input.h"

#include <QFile>

namespace riffle {

namespace {

using Outlook = TransferError::Outlook;

QString hashOfUrl(const QUrl &url)
{
    Checksums checksums;
    checksums.add(url.toEncoded().toStdString());
    return checksums.sha256();
}

/// What tells this version of a file from the next. A weak tag cannot.
QByteArray validatorOf(const HttpReply &reply)
{
    const QByteArray tag = reply.header("ETag");
    return tag.isEmpty() || tag.startsWith("W/") ? reply.header("Last-Modified") : tag;
}

/// One file on its way from its mirrors into a folder.
class Download
{
public:
    Download(const RemoteFile &file, const QString &folder, const DownloadOptions &options,
             Job &job)
        : m_file(file)
        , m_options(options)
        , m_job(job)
        , m_target(folder + u'/' + file.name)
        , m_heldBack(m_target + ".changed")
        , m_partial(m_target + ".part", !file.md5.isEmpty(), job)
    {
    }

    DownloadedFile run()
    {
        if (m_options.acceptChanged && QFile::exists(m_heldBack))
            File::rename(m_heldBack, m_target, true);
        if (const std::optional<DownloadedFile> earlier = fromEarlierCall())
            return *earlier;
        try {
            tryMirrors(m_file.urls, m_options.patience, m_job,
                       [this](const QUrl &url) { attempt(url); });
        } catch (const TransferError &) {
            keepOnlyIfResumable();
            if (m_mismatch)
                std::rethrow_exception(m_mismatch);
            throw;
        } catch (const Cancelled &) {
            keepOnlyIfResumable();
            throw;
        } catch (const Error &) {
            m_partial.discard(); // Most likely the disk is full.
            throw;
        }
        return m_result;
    }

private:
    /// What it took to bring all of the bytes.
    struct Transfer
    {
        bool resumed = false;
        bool framed = false;  ///< The server marked the end, by a length or by chunks.
        bool encoded = false; ///< The server compressed it although it was asked not to.
    };

    std::optional<DownloadedFile> fromEarlierCall()
    {
        // With no checksum to go by, a file left over may be out of date.
        if (expectedChecksum().isEmpty() || !QFile::exists(m_target))
            return std::nullopt;
        m_job.beginStage(tr("Checking"));
        const Checksums checksums = checksumsOf(m_target, !m_file.md5.isEmpty(), m_job);
        if (comparable(checksums) != expectedChecksum() && !m_options.acceptChanged)
            return std::nullopt;
        return DownloadedFile{m_file.name, m_file.urls.first(), File::statusOf(m_target)->size,
                              checksums.sha256()};
    }

    void attempt(const QUrl &url)
    {
        const Transfer transfer = receive(url);
        try {
            if (transfer.encoded && !promisesSelfChecking(m_file.name))
                decode(url);
            verify(url, transfer);
        } catch (TransferError &error) {
            m_partial.discard();
            if (transfer.resumed) // The two parts may be of different versions.
                error.outlook = Outlook::Passing;
            throw;
        }
        m_result = {m_file.name, url, m_partial.size(), m_partial.checksums().sha256()};
        m_partial.keepAs(m_target);
    }

    Transfer receive(const QUrl &url)
    {
        m_job.beginStage(tr("Downloading %1").arg(m_file.name));
        const PartialFile::Origin origin = m_partial.origin();
        const bool mayResume = origin.resumable && origin.urlHash == hashOfUrl(url);
        const std::uint64_t offset = mayResume ? m_partial.size() : 0;

        QByteArrayList headers{"Accept-Encoding: identity"};
        if (offset > 0)
            headers.append("Range: bytes=" + QByteArray::number(quint64(offset)) + '-');
        if (offset > 0 && !origin.validator.isEmpty())
            headers.append("If-Range: " + origin.validator);
        const auto request = HttpReply::get(url, headers, m_options.patience.stall, m_job);
        HttpReply &reply = *request;

        const bool resumed = reply.status() == 206 || reply.status() == 416;
        if (resumed && !continuesAt(offset, reply)) {
            m_partial.discard();
            throw TransferError(url, tr("The server sent the wrong part of the file."),
                                tr("Try again later."),
                                offset > 0 ? Outlook::Advanced : Outlook::Passing);
        }
        reply.requireSuccess();
        if (!resumed)
            m_partial.restart(originOf(url, reply));
        storeBody(url, reply, resumed);
        return {.resumed = resumed,
                .framed = !reply.header("Content-Length").isEmpty()
                          || reply.header("Transfer-Encoding").toLower().contains("chunked"),
                .encoded = reply.header("Content-Encoding").toLower().contains("gzip")};
    }

    bool continuesAt(std::uint64_t offset, const HttpReply &reply) const
    {
        const QByteArray &validator = m_partial.origin().validator;
        const QByteArray start = "bytes " + QByteArray::number(quint64(offset)) + '-';
        return offset > 0 && reply.header("Content-Range").startsWith(start)
               && (validatorOf(reply).isEmpty() || validatorOf(reply) == validator);
    }

    /// Parts are joined only if a change of the file between them would come to light.
    PartialFile::Origin originOf(const QUrl &url, const HttpReply &reply) const
    {
        const QByteArray validator = validatorOf(reply);
        const bool checkable = !expectedChecksum().isEmpty() || promisesSelfChecking(m_file.name);
        return {.urlHash = hashOfUrl(url),
                .validator = validator,
                .resumable =
                    reply.header("Accept-Ranges") != "none" && (!validator.isEmpty() || checkable)};
    }

    void storeBody(const QUrl &url, HttpReply &reply, bool resumed)
    {
        const std::uint64_t start = m_partial.size();
        const std::uint64_t length = reply.header("Content-Length").toULongLong();
        const std::uint64_t expected = length > 0 ? start + length : m_file.size;
        requireFreeSpace(m_target, expected - std::min(start, expected));
        m_rangesSeen = resumed || reply.header("Accept-Ranges") == "bytes";
        try {
            for (std::string_view bytes; !(bytes = reply.next()).empty();) {
                m_partial.append(bytes);
                m_job.report(m_partial.size(), m_partial.size() <= expected ? expected : 0);
            }
            const QByteArray range = reply.header("Content-Range");
            if (resumed && range.mid(range.indexOf('/') + 1).toULongLong() > m_partial.size()) {
                throw TransferError(url, tr("The server sent only part of the file."),
                                    tr("Try again later."), Outlook::Passing);
            }
        } catch (TransferError &error) {
            if (resumed && m_partial.size() > start)
                error.outlook = Outlook::Advanced;
            throw;
        }
    }

    void decode(const QUrl &url)
    {
        if (!isSelfChecking(m_partial.path()))
            return;
        requireUndamaged(url);
        const std::shared_ptr<Input> input = openFile(m_partial.path(), m_job);
        const std::unique_ptr<Stream> stream = input->open(m_job);
        m_partial.restart({}); // The stream reads on in the file that has just lost its name.
        Bytes piece(256 * KiB);
        while (const std::size_t got = stream->read(piece)) {
            m_job.checkpoint();
            m_partial.append({piece.data(), got});
        }
    }

    void verify(const QUrl &url, const Transfer &transfer)
    {
        const QString found = comparable(m_partial.checksums());
        if (found == expectedChecksum())
            return;
        if (const std::optional<QString> why = whyNotData(m_partial.path(), m_file.name)) {
            throw TransferError(url, *why,
                                tr("Check that the address is that of the file itself. The site "
                                   "may also be down, or this network may want a login."));
        }
        if (isSelfChecking(m_partial.path())) {
            requireUndamaged(url);
        } else if (!transfer.framed && std::exchange(m_unconfirmed, found) != found) {
            // A broken connection looks like the end here. Two transfers that agree are whole.
            throw TransferError(url,
                                tr("The server does not mark where the file ends, and no two "
                                   "downloads of it were alike."),
                                tr("Try again later."), Outlook::Passing);
        }
        if (!expectedChecksum().isEmpty() && !m_options.acceptChanged) {
            m_partial.keepAs(m_heldBack);
            m_mismatch = std::make_exception_ptr(ChecksumMismatch(url, expectedChecksum(), found));
            std::rethrow_exception(m_mismatch);
        }
    }

    void requireUndamaged(const QUrl &url)
    {
        if (const std::optional<QString> damage = damageIn(m_partial.path(), m_job))
            throw TransferError(url, *damage, tr("Try again later."), Outlook::Passing);
    }

    void keepOnlyIfResumable()
    {
        if (!m_partial.origin().resumable || !m_rangesSeen)
            m_partial.discard();
    }

    const QString &expectedChecksum() const
    {
        return m_file.md5.isEmpty() ? m_file.sha256 : m_file.md5;
    }
    QString comparable(const Checksums &checksums) const
    {
        return m_file.md5.isEmpty() ? checksums.sha256() : checksums.md5();
    }

    const RemoteFile &m_file;
    const DownloadOptions &m_options;
    Job &m_job;
    const QString m_target;
    const QString m_heldBack;
    PartialFile m_partial;
    bool m_rangesSeen = true; ///< Until a server shows otherwise.
    QString m_unconfirmed;    ///< The checksum of a transfer whose end was not marked.
    std::exception_ptr m_mismatch;
    DownloadedFile m_result;
};

} // namespace

ChecksumMismatch::ChecksumMismatch(const QUrl &url, const QString &expected, const QString &found)
    : TransferError(
        url,
        tr("The file arrived whole, but its checksum (%1) is not the expected one (%2).")
            .arg(found.left(8) + u'…', expected.left(8) + u'…'),
        tr("Its publisher may have repackaged it, or someone may have altered it."))
{
}

DownloadedFile download(const RemoteFile &file, const QString &folder,
                        const DownloadOptions &options, Job &job)
{
    return Download(file, folder, options, job).run();
}

} // namespace riffle
