#include "storage/output_file.h"

#include "core/error.h"
#include "core/resources.h"
#include "core/wording.h"
#include "storage/direct_writer.h"
#include "storage/staging.h"
#include "storage/system/transient_path.h"

#include <QFileInfo>

#include <utility>

namespace riffle {

namespace {

QString folderOf(const QString &path)
{
    return QFileInfo(path).path();
}

Error alreadyThere(const QString &path)
{
    return {{.file = path},
            tr("The file already exists."),
            tr("Choose another name, or replace it (--force).")};
}

} // namespace

OutputFile::OutputFile(const QString &path, bool overwrite)
    : m_target(path)
    , m_overwrite(overwrite)
{
    const std::optional<FileStatus> old = File::statusOf(path);
    if (path == u"-" || (old && old->kind == FileStatus::Kind::Other)) {
        m_isDevice = true;
        m_file = File::openToWrite(path);
        return;
    }
    if ((old && old->kind == FileStatus::Kind::Folder) || path.endsWith(u'/'))
        throw Error({.file = path}, tr("This is a folder."), tr("Give the name of a file."));
    if (old && !overwrite)
        throw alreadyThere(path);
    if (const QFileInfo info(path); info.isSymLink())
        m_target = old ? info.canonicalFilePath() : info.symLinkTarget();

    if (auto nameless = File::createNameless(folderOf(m_target), path)) {
        m_file = std::move(*nameless);
    } else {
        m_temporary = std::make_unique<TransientPath>(folderOf(m_target));
        m_file = File::create(m_temporary->path(), path);
    }
    // The owner must be able to open temporaryPath().
    if (old)
        m_file.setPermissions(old->permissions | 0600U);
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes)
{
    // Small files stay in the page cache, where the next command finds them.
    constexpr std::uint64_t directFrom = 2 * DirectWriter::blockSize;
    const std::scoped_lock lock(m_mutex);
    const std::uint64_t start = std::exchange(m_size, m_size + bytes.size());
    if (start <= directFrom && m_size > directFrom && !m_isDevice) {
        m_file.write(bytes.substr(0, directFrom - start));
        bytes.remove_prefix(directFrom - start);
        if (m_file.setDirect(true))
            m_direct = std::make_unique<DirectWriter>(m_file);
    }
    if (m_direct)
        m_direct->write(bytes);
    else
        m_file.write(bytes);
    syncMeanwhile(m_size - start);
}

void OutputFile::writeAt(std::uint64_t offset, std::string_view bytes)
{
    finishDirectWriting();
    m_file.writeAt(offset, bytes);
    const std::scoped_lock lock(m_mutex);
    syncMeanwhile(bytes.size());
}

/// The disk works while the job does, so that little is left for commit() to wait for. Writing
/// alone would not do: a disk with a large cache stores nothing until it is told to.
void OutputFile::syncMeanwhile(std::size_t written)
{
    constexpr std::uint64_t fewestBytes = 8 * MiB;
    m_unsynced += written;
    if (m_isDevice || m_unsynced < fewestBytes
        || (m_syncing.valid()
            && m_syncing.wait_for(std::chrono::seconds(0)) != std::future_status::ready))
        return;
    awaitSync();
    m_unsynced = 0;
    m_syncing = std::async(std::launch::async, &File::sync, &m_file);
}

/// The system tells of a failed write only once, so no answer may be dropped.
void OutputFile::awaitSync()
{
    if (m_syncing.valid())
        m_syncing.get();
}

void OutputFile::finishDirectWriting()
{
    const std::scoped_lock lock(m_mutex);
    if (m_direct)
        std::exchange(m_direct, nullptr)->finish();
}

void OutputFile::readAt(std::uint64_t offset, std::span<char> out)
{
    finishDirectWriting();
    m_file.readAt(offset, out);
}

void OutputFile::requireRegular() const
{
    if (m_isDevice) {
        throw Error::wrongCall(tr("This format cannot be written to a pipe or a device."),
                               tr("Give the name of a file."));
    }
}

QString OutputFile::temporaryPath()
{
    requireRegular();
    finishDirectWriting();
    while (!m_temporary) {
        if (auto name = std::make_unique<TransientPath>(folderOf(m_target));
            m_file.link(name->path()))
            m_temporary = std::move(name);
    }
    return m_temporary->path();
}

void OutputFile::commit()
{
    if (m_isDevice)
        return;
    finishDirectWriting();
    m_file.sync();
    awaitSync();
    const bool linked = !m_temporary && m_file.link(m_target);
    if (!linked && !File::rename(temporaryPath(), m_target, m_overwrite))
        throw alreadyThere(m_file.name());
    m_temporary.reset();
    if (!Staging::holds(m_target)) // That folder is synced once, when it is whole.
        File::syncFolder(folderOf(m_target));
}

bool isSameFile(const QString &first, const QString &second)
{
    const std::optional<FileStatus> one = File::statusOf(first);
    const std::optional<FileStatus> other = File::statusOf(second);
    return one && other && one->identity == other->identity;
}

void requireNotAnInput(const QString &output, const QStringList &inputs)
{
    const std::optional<FileStatus> status = File::statusOf(output);
    if (output == u"-" || !status || status->kind == FileStatus::Kind::Other)
        return;
    for (const QString &input : inputs) {
        if (isSameFile(output, input)) {
            throw Error::wrongCall(tr("%1 is an input, and inputs are never changed.").arg(output),
                                   tr("Choose another name for the output."));
        }
    }
}

} // namespace riffle
