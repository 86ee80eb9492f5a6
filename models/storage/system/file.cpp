#include "storage/file.h"

#include "core/error.h"
#include "core/wording.h"
#include "storage/system/renames.h"

#include <QFile>
#include <QThreadPool>

#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace riffle {

namespace {

constexpr mode_t newFileMode = 0666;

template<typename Call>
auto uninterrupted(Call call)
{
    auto result = call();
    while (result < 0 && errno == EINTR)
        result = call();
    return result;
}

template<typename Result>
Result checked(Result result, const QString &file, const char *action)
{
    if (result < 0) {
        const int code = errno;
        throw Error::fromSystem(file, tr(action), code);
    }
    return result;
}

int openPath(const QString &path, int flags)
{
    const QByteArray name = QFile::encodeName(path);
    return uninterrupted([&] { return ::open(name, flags | O_CLOEXEC, newFileMode); });
}

FileStatus described(const struct stat &status)
{
    const auto joined = [](auto... numbers) {
        return QByteArrayList{QByteArray::number(quint64(numbers))...}.join(':');
    };
    using Kind = FileStatus::Kind;
    const Kind otherKind = S_ISDIR(status.st_mode) ? Kind::Folder : Kind::Other;
    return {.kind = S_ISREG(status.st_mode) ? Kind::Regular : otherKind,
            .size = std::uint64_t(status.st_size),
            .identity = joined(status.st_dev, status.st_ino),
            .version = joined(status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec),
            .permissions = status.st_mode & 0777U};
}

bool becomesReady(int descriptor, short event)
{
    constexpr int milliseconds = 50;
    pollfd request{descriptor, event, 0};
    return ::poll(&request, 1, milliseconds) > 0;
}

} // namespace

File::File(int descriptor, QString name)
    : m_descriptor(descriptor)
    , m_name(std::move(name))
{
}

File::File(File &&other) noexcept
{
    *this = std::move(other);
}

File &File::operator=(File &&other) noexcept
{
    std::swap(m_descriptor, other.m_descriptor);
    std::swap(m_name, other.m_name);
    return *this;
}

File::~File()
{
    if (m_descriptor < 0)
        return;
    // Freeing the gigabytes of a file with no name takes a while, and a cancel must not wait.
    struct stat status = {};
    if (::fstat(m_descriptor, &status) == 0 && status.st_nlink == 0 && status.st_size > (256 << 20))
        QThreadPool::globalInstance()->start([descriptor = m_descriptor] { ::close(descriptor); });
    else
        ::close(m_descriptor);
}

File File::openToRead(const QString &path)
{
    const bool standard = path == u"-";
    const QString name = standard ? tr("standard input") : path;
    const int descriptor = standard ? ::dup(STDIN_FILENO) : openPath(path, O_RDONLY | O_NONBLOCK);
    return {checked(descriptor, name, "Cannot open the file"), name};
}

File File::openToWrite(const QString &path)
{
    const bool standard = path == u"-";
    const QString name = standard ? tr("standard output") : path;
    const int descriptor = standard ? ::dup(STDOUT_FILENO) : openPath(path, O_WRONLY);
    return {checked(descriptor, name, "Cannot open the file"), name};
}

std::optional<File> File::createNameless(const QString &folder, const QString &shownAs)
{
    // link() can name the file only through /proc.
    if (::access("/proc/self/fd", F_OK) != 0)
        return std::nullopt;
    const int descriptor = openPath(folder, O_RDWR | O_TMPFILE);
    if (descriptor < 0)
        return std::nullopt;
    return File(descriptor, shownAs);
}

File File::create(const QString &path, const QString &shownAs)
{
    return {checked(openPath(path, O_RDWR | O_CREAT | O_EXCL), shownAs, "Cannot create the file"),
            shownAs};
}

std::optional<FileStatus> File::statusOf(const QString &path)
{
    struct stat status = {};
    if ((path == u"-" ? ::fstat(STDIN_FILENO, &status) : ::stat(QFile::encodeName(path), &status)))
        return std::nullopt;
    return described(status);
}

bool File::rename(const QString &from, const QString &to, bool overwrite)
{
    const QByteArray oldName = QFile::encodeName(from);
    const QByteArray newName = QFile::encodeName(to);
    const int code = !overwrite                        ? renameToFreeName(oldName, newName)
                     : ::rename(oldName, newName) == 0 ? 0
                                                       : errno;
    if (code != 0 && code != EEXIST)
        throw Error::fromSystem(to, tr("Cannot give the file its name"), code);
    return code == 0;
}

void File::syncFolder(const QString &folder)
{
    const File opened(openPath(folder, O_RDONLY | O_DIRECTORY), folder);
    ::fsync(opened.m_descriptor);
}

void File::syncDiskOf(const QString &folder)
{
    const File opened(openPath(folder, O_RDONLY | O_DIRECTORY), folder);
    checked(::syncfs(opened.m_descriptor), folder, "Cannot store the files");
}

FileStatus File::status() const
{
    struct stat status = {};
    checked(::fstat(m_descriptor, &status), m_name, "Cannot examine the file");
    return described(status);
}

std::uint64_t File::position() const
{
    return std::uint64_t(std::max<off_t>(::lseek(m_descriptor, 0, SEEK_CUR), 0));
}

std::size_t File::readAt(std::uint64_t offset, std::span<char> out) const
{
    std::size_t done = 0;
    while (done < out.size()) {
        const ssize_t count = uninterrupted([&] {
            return ::pread(m_descriptor, &out[done], out.size() - done, off_t(offset + done));
        });
        if (checked(count, m_name, "Cannot read the file") == 0)
            break;
        done += std::size_t(count);
    }
    return done;
}

std::optional<std::size_t> File::readSome(std::span<char> out)
{
    if (!becomesReady(m_descriptor, POLLIN))
        return std::nullopt;
    const ssize_t count = ::read(m_descriptor, out.data(), out.size());
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return std::nullopt;
    return std::size_t(checked(count, m_name, "Cannot read the file"));
}

void File::write(std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t count =
            uninterrupted([&] { return ::write(m_descriptor, bytes.data(), bytes.size()); });
        if (count < 0 && errno == EAGAIN)
            becomesReady(m_descriptor, POLLOUT);
        else if (count < 0 && errno == EINVAL && (::fcntl(m_descriptor, F_GETFL) & O_DIRECT) != 0)
            setDirect(false); // A nearly full disk can cut a write to a length that is not aligned.
        else
            bytes.remove_prefix(std::size_t(checked(count, m_name, "Cannot write the file")));
    }
}

void File::writeAt(std::uint64_t offset, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t count = uninterrupted(
            [&] { return ::pwrite(m_descriptor, bytes.data(), bytes.size(), off_t(offset)); });
        bytes.remove_prefix(std::size_t(checked(count, m_name, "Cannot write the file")));
        offset += std::uint64_t(count);
    }
}

void File::setPermissions(unsigned permissions)
{
    // Some file systems have no permissions, and refuse.
    ::fchmod(m_descriptor, permissions);
}

bool File::setDirect(bool direct)
{
    return ::fcntl(m_descriptor, F_SETFL, direct ? O_DIRECT : 0) == 0;
}

void File::startWriteBack()
{
    ::sync_file_range(m_descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

void File::sync()
{
    checked(::fsync(m_descriptor), m_name, "Cannot write the file");
}

bool File::link(const QString &path)
{
    const QByteArray self = "/proc/self/fd/" + QByteArray::number(m_descriptor);
    const QByteArray name = QFile::encodeName(path);
    const int result = ::linkat(AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    if (result < 0 && errno == EEXIST)
        return false;
    checked(result, m_name, "Cannot give the file its name");
    return true;
}

} // namespace riffle
