#pragma once

#include "storage/file.h"

#include <future>
#include <memory>
#include <mutex>
#include <string_view>

namespace riffle {

class DirectWriter;
class TransientPath;

/// A file that appears under its name whole or not at all. It is written beside the target, and
/// is gone unless committed. A device or a named pipe is written to directly.
class OutputFile
{
public:
    /// A target that exists is refused unless `overwrite` is set.
    OutputFile(const QString &path, bool overwrite);
    OutputFile(const OutputFile &) = delete;
    ~OutputFile();

    /// Continues where the last write() ended. One thread at a time.
    void write(std::string_view bytes);
    /// Any number of threads may write different stretches at once.
    void writeAt(std::uint64_t offset, std::string_view bytes);
    /// What was written, as far as the file goes.
    void readAt(std::uint64_t offset, std::span<char> out);
    /// A wrong call for a pipe or a device, in which a writer cannot go back.
    void requireRegular() const;
    /// How much write() has written.
    std::uint64_t size() const { return m_size; }
    /// For a library that insists on opening the file itself. It must close it before commit().
    QString temporaryPath();
    /// For such a library's user to call now and then, so that commit() has little to wait for.
    void startWriteBack() { m_file.startWriteBack(); }
    /// Waits until the bytes are on disk, then gives the file its name.
    void commit();

private:
    QString m_target; ///< With symbolic links resolved, so that they stay links.
    bool m_overwrite;
    bool m_isDevice = false;
    File m_file;
    std::unique_ptr<TransientPath> m_temporary; ///< Null while the file has no name.
    std::uint64_t m_size = 0;
    std::mutex m_mutex;
    std::uint64_t m_unsynced = 0;
    std::future<void> m_syncing;
    std::unique_ptr<DirectWriter> m_direct;

    void syncMeanwhile(std::size_t written);
    void awaitSync();
    void finishDirectWriting();
};

/// Whether both paths lead to one existing file, through links of either kind too.
/// "-" is standard input.
bool isSameFile(const QString &first, const QString &second);
/// A wrong call when `output` is one of `inputs`.
void requireNotAnInput(const QString &output, const QStringList &inputs);

} // namespace riffle
