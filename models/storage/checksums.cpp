#include "storage/checksums.h"

#include "core/buffer.h"
#include "core/resources.h"
#include "storage/file.h"

namespace riffle {

namespace {

/// Finishing resets a context, so this takes a copy.
template<typename Context, typename Finish>
QString hexDigest(Context context, std::size_t size, Finish finish)
{
    QByteArray digest(qsizetype(size), 0);
    finish(&context, size, reinterpret_cast<std::uint8_t *>(digest.data()));
    return QString::fromLatin1(digest.toHex());
}

} // namespace

Checksums::Checksums(bool withMd5)
{
    sha256_init(&m_sha256);
    if (withMd5)
        md5_init(&m_md5.emplace());
}

void Checksums::add(std::string_view bytes)
{
    const auto *data = reinterpret_cast<const std::uint8_t *>(bytes.data());
    sha256_update(&m_sha256, bytes.size(), data);
    if (m_md5)
        md5_update(&*m_md5, bytes.size(), data);
}

QString Checksums::sha256() const
{
    return hexDigest(m_sha256, SHA256_DIGEST_SIZE, sha256_digest);
}

QString Checksums::md5() const
{
    return m_md5 ? hexDigest(*m_md5, MD5_DIGEST_SIZE, md5_digest) : QString();
}

Checksums checksumsOf(const QString &path, bool withMd5, Job &job)
{
    const File file = File::openToRead(path);
    const std::uint64_t size = file.status().size;
    Checksums checksums(withMd5);
    Bytes piece(256 * KiB);
    for (std::uint64_t done = 0; const std::size_t got = file.readAt(done, piece); done += got) {
        job.checkpoint();
        job.report(done, size);
        checksums.add({piece.data(), got});
    }
    return checksums;
}

} // namespace riffle
