#include "storage/system/renames.h"

#include "core/error.h"
#include "core/wording.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QThread>

#include <cstdio>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

namespace riffle {

int renameToFreeName(const char *from, const char *to)
{
    if (::renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return 0;
    // Network file systems do not know that flag.
    if (errno != EINVAL && errno != ENOSYS)
        return errno;
    if (::access(to, F_OK) == 0)
        return EEXIST;
    return ::rename(from, to) == 0 ? 0 : errno;
}

Renames::Renames(const QString &folder)
    : m_folder(folder)
    , m_lock(::open(QFile::encodeName(folder), O_RDONLY | O_DIRECTORY | O_CLOEXEC))
{
    // Another program may hold the lock for reasons of its own, and for ever.
    const QDeadlineTimer patience(std::chrono::seconds(5));
    while (::flock(m_lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK
           && !patience.hasExpired())
        QThread::msleep(5);
}

Renames::~Renames()
{
    if (m_lock >= 0)
        ::close(m_lock);
}

void Renames::add(const QString &from, const QString &to)
{
    m_changes.push_back({QFile::encodeName(from), QFile::encodeName(to)});
}

/// Runs in a fork of a process with threads, and so only calls the system.
int Renames::makeOrUndo() const
{
    for (std::size_t made = 0; made < m_changes.size(); ++made) {
        if (const int code = renameToFreeName(m_changes[made].from, m_changes[made].to)) {
            while (made-- > 0)
                ::rename(m_changes[made].to, m_changes[made].from);
            return code;
        }
    }
    return 0;
}

void Renames::carryOut()
{
    // A child in a session of its own outlives a kill, and keeps every TransientPath until it ends.
    const pid_t child = m_changes.size() > 1 ? ::fork() : -1;
    if (child == 0) {
        ::setsid();
        ::_exit(makeOrUndo());
    }
    int status = 0;
    while (child > 0 && ::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    const int code = child < 0 ? makeOrUndo() : WIFEXITED(status) ? WEXITSTATUS(status) : EINTR;
    if (code == EEXIST) {
        throw Error({.file = m_folder}, tr("Another program wrote the same files meanwhile."),
                    tr("Choose another name."));
    }
    if (code != 0)
        throw Error::fromSystem(m_folder, tr("Cannot give the files their names"), code);
}

} // namespace riffle
