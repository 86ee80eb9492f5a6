#pragma once

#include "core/job.h"
#include "storage/checksums.h"
#include "storage/file.h"

#include <QUrl>

namespace riffle {

/// The bytes of a download so far, with a note of their origin beside them. Both outlast the
/// process, so that a later run can go on.
class PartialFile
{
public:
    /// What must be the same for a download to be continued.
    struct Origin
    {
        QString urlHash{};      ///< Not the address, which may hold a secret.
        QByteArray validator{}; ///< For If-Range.
        bool resumable = false;
    };

    /// Takes up what an earlier run left at the path.
    PartialFile(QString path, bool withMd5, Job &job);

    const QString &path() const { return m_path; }
    std::uint64_t size() const { return m_size; }
    const Checksums &checksums() const { return m_checksums; }
    const Origin &origin() const { return m_origin; }

    /// Drops all bytes, ready for the first one from a new origin.
    void restart(const Origin &origin);
    void append(std::string_view bytes);
    /// Waits until the bytes are on disk, and gives the file another name, replacing what had it.
    void keepAs(const QString &path);
    void discard();

private:
    QString notePath() const { return m_path + ".origin"; }

    QString m_path;
    bool m_withMd5;
    Origin m_origin;
    File m_file;
    std::uint64_t m_size = 0;
    Checksums m_checksums;
};

} // namespace riffle
