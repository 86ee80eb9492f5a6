#include "storage/system/transient_path.h"

#include "core/error.h"
#include "core/wording.h"

#include <QDir>
#include <QRandomGenerator>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace riffle {

namespace {

/// Starts a process that deletes `path` once the pipe ends, and returns its id, or 0 where no
/// process can be started. It has a session of its own, so a signal to ours does not end it.
pid_t startCleaner(QByteArray path, int pipe)
{
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_t files;
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_adddup2(&files, pipe, STDIN_FILENO);
    ::posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

    QByteArray shell = "/bin/sh";
    QByteArray flag = "-c";
    QByteArray script = R"(read -r _; command -p rm -rf -- "$0")";
    std::array<char *, 5> arguments{shell.data(), flag.data(), script.data(), path.data()};
    std::array<char *, 1> environment{};
    pid_t cleaner = 0;
    const int code =
        ::posix_spawn(&cleaner, shell, &files, &attributes, arguments.data(), environment.data());
    ::posix_spawn_file_actions_destroy(&files);
    ::posix_spawnattr_destroy(&attributes);
    return code == 0 ? cleaner : 0;
}

} // namespace

TransientPath::TransientPath(const QString &folder)
    : m_path(QDir(folder).filePath(".riffle-"
                                   + QString::number(QRandomGenerator::system()->generate64(), 16)))
{
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        const int code = errno;
        throw Error::fromSystem(folder, tr("Cannot create a file"), code);
    }
    m_cleaner = startCleaner(QFile::encodeName(m_path), ends[0]);
    m_lifeline = ends[1];
    ::close(ends[0]);
}

TransientPath::~TransientPath()
{
    if (QFileInfo(m_path).isDir())
        QDir(m_path).removeRecursively();
    else
        QFile::remove(m_path);
    // Without a free descriptor, a folder cannot be emptied here. The cleaner has its own.
    if (m_cleaner != 0 && !QFileInfo::exists(m_path))
        ::kill(m_cleaner, SIGKILL);
    ::close(m_lifeline);
    while (m_cleaner != 0 && ::waitpid(m_cleaner, nullptr, 0) < 0 && errno == EINTR) {
    }
}

} // namespace riffle
