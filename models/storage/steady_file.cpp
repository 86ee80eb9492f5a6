#include "storage/steady_file.h"

#include "core/resources.h"
#include "core/wording.h"

#include <QFileInfo>
#include <QThread>

namespace riffle {

namespace {

Error changedMeanwhile(const QString &name, const QString &cause)
{
    return {{.file = name}, cause, tr("Open it again once nothing else rewrites it.")};
}

} // namespace

SteadyFile::SteadyFile(File file)
    : m_file(std::move(file))
    , m_checked(m_file.status())
    , m_size(m_checked.size)
    , m_modified(QFileInfo(m_file.name()).lastModified())
    , m_ends(bothEnds())
{
}

std::size_t SteadyFile::readAt(std::uint64_t offset, std::span<char> out) const
{
    out = out.first(std::min<std::uint64_t>(out.size(), m_size - std::min(offset, m_size)));
    if (m_file.readAt(offset, out) < out.size())
        throw becameShorter(m_file.name());
    requireUnchanged();
    return out.size();
}

void SteadyFile::requireUnchanged() const
{
    const FileStatus status = m_file.status();
    const std::scoped_lock lock(m_mutex);
    if (status.version == m_checked.version)
        return;
    if (status.size < m_size)
        throw becameShorter(m_file.name());
    if (bothEnds() != m_ends || (status.size == m_size && isRewrittenAtItsSize()))
        throw changedMeanwhile(m_file.name(), tr("The file was changed while it was being read."));
    m_checked = status;
}

/// What tells a file that was written anew from one that was added to.
QByteArray SteadyFile::bothEnds() const
{
    const std::size_t each = std::min<std::uint64_t>(m_size, 4 * KiB);
    QByteArray ends(qsizetype(2 * each), '\0');
    m_file.readAt(0, {ends.data(), each});
    m_file.readAt(m_size - each, {ends.data() + each, each});
    return ends;
}

bool SteadyFile::isRewrittenAtItsSize() const
{
    const bool keptItsName =
        File::statusOf(m_file.name()).value_or(FileStatus()).identity == m_checked.identity;
    if (!keptItsName || QFileInfo(m_file.name()).lastModified() == m_modified)
        return false;
    // A write at the end sets the time a moment before the size.
    QThread::msleep(20);
    return m_file.status().size == m_size;
}

Error becameShorter(const QString &name)
{
    return changedMeanwhile(name, tr("The file became shorter while it was being read."));
}

} // namespace riffle
