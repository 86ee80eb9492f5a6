#pragma once

#include "core/error.h"
#include "storage/file.h"

#include <QDateTime>

#include <mutex>

namespace riffle {

/// A regular file as it is now. It may grow at its end, be renamed or be deleted, but once its
/// bytes are rewritten, reading is an error: old and new rows are never mixed. Any thread may read.
class SteadyFile
{
public:
    explicit SteadyFile(File file);

    std::uint64_t size() const { return m_size; }
    /// Fills `out`, or returns less at size().
    std::size_t readAt(std::uint64_t offset, std::span<char> out) const;
    /// For whoever has had a library read the file.
    void requireUnchanged() const;

private:
    QByteArray bothEnds() const;
    bool isRewrittenAtItsSize() const;

    File m_file;
    mutable std::mutex m_mutex;
    mutable FileStatus m_checked;
    std::uint64_t m_size;
    QDateTime m_modified;
    QByteArray m_ends;
};

/// For a file that has lost bytes while it was open.
Error becameShorter(const QString &name);

} // namespace riffle
