#pragma once

#include <QByteArray>
#include <QStringList>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace riffle {

struct FileStatus
{
    enum class Kind : std::uint8_t { Regular, Folder, Other };

    Kind kind = Kind::Regular; ///< Other is a pipe, a socket or a device.
    std::uint64_t size = 0;
    QByteArray identity{}; ///< Device and inode.
    QByteArray version{}; ///< Size and change time, which unlike the time stamp cannot be set back.
    unsigned permissions = 0;
};

/// An open file. Calls to the operating system that Qt does not offer are all made in system/.
/// Failures are errors that name the file.
class File
{
public:
    File() = default;
    File(File &&other) noexcept;
    File &operator=(File &&other) noexcept;
    ~File();

    /// "-" is standard input. Does not wait for a named pipe's writer.
    static File openToRead(const QString &path);
    /// For a device or a pipe that exists; "-" is standard output.
    static File openToWrite(const QString &path);
    /// A new file with no name in `folder`, or nothing where the file system cannot do that.
    static std::optional<File> createNameless(const QString &folder, const QString &shownAs);
    /// A new file; one that exists is an error.
    static File create(const QString &path, const QString &shownAs);

    /// Follows symbolic links. "-" is standard input.
    static std::optional<FileStatus> statusOf(const QString &path);
    /// In one step. Without `overwrite`, false when `to` exists.
    static bool rename(const QString &from, const QString &to, bool overwrite);
    /// Makes a change of names in the folder last, where the system allows.
    static void syncFolder(const QString &folder);
    /// Waits until all that was written to the folder's disk is stored: one wait for many files.
    static void syncDiskOf(const QString &folder);

    const QString &name() const { return m_name; }
    FileStatus status() const;
    /// Where the next readSome() of a regular file would start.
    std::uint64_t position() const;

    /// Fills `out`, or returns less at the end of the file.
    std::size_t readAt(std::uint64_t offset, std::span<char> out) const;
    /// What a pipe holds: 0 at its end, and nothing when it stayed empty for a moment.
    std::optional<std::size_t> readSome(std::span<char> out);
    void write(std::string_view bytes);
    void writeAt(std::uint64_t offset, std::string_view bytes);
    void setPermissions(unsigned permissions);
    /// Direct writes pass by the page cache, and must be aligned to pages in memory and in the
    /// file. False where the file system has no such mode.
    bool setDirect(bool direct);

    /// Has the system begin to store what was written, and does not wait.
    void startWriteBack();
    void sync();
    /// Gives a nameless file a name. False when that name is taken.
    bool link(const QString &path);

private:
    File(int descriptor, QString name);

    int m_descriptor = -1;
    QString m_name;
};

} // namespace riffle
