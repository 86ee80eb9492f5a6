#pragma once

#include "core/job.h"

#include <QString>

#include <nettle/md5.h>
#include <nettle/sha2.h>

#include <optional>
#include <string_view>

namespace riffle {

/// Hashes a file as it arrives. Nettle, which libarchive loads anyway, uses the processor's SHA
/// instructions; QCryptographicHash does not, and would be slower than a fast network.
class Checksums
{
public:
    explicit Checksums(bool withMd5 = false);

    void add(std::string_view bytes);
    /// In hex, of all that was added so far.
    QString sha256() const;
    /// Empty unless it was asked for.
    QString md5() const;

private:
    sha256_ctx m_sha256{};
    std::optional<md5_ctx> m_md5;
};

/// Hashes a file that is on disk, and reports progress.
Checksums checksumsOf(const QString &path, bool withMd5, Job &job);

} // namespace riffle
