// Loaded into riffle-cli with LD_PRELOAD, this numbers its calls on the files in one folder, and
// makes something go wrong at one of them.
//
//   FAULT_FOLDER   the folder
//   FAULT_READS    if set, the calls are those that read; else those that change the disk
//   FAULT_LOG      a file that gets the name of each call
//   FAULT_AT       the number of the call, from 1
//   FAULT_COMMAND  a shell command to run before that call; without one, the disk is full there
//   FAULT_NO_PROC  if set, /proc seems absent, and so no file can be made without a name

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/capability.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char *folder;
static const char *command;
static bool countsReads;
static long faultAt;
static int logFile = -1;
static atomic_long *callsSoFar; // Shared with forks.

/// So that a read-only folder is one for root too.
static void obeyPermissions(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[2];
    syscall(SYS_capget, &header, sets);
    sets[0].effective &= ~(1U << CAP_DAC_OVERRIDE);
    sets[0].permitted &= ~(1U << CAP_DAC_OVERRIDE);
    syscall(SYS_capset, &header, sets);
}

__attribute__((constructor)) static void setUp(void)
{
    obeyPermissions();
    unsetenv("LD_PRELOAD");
    char number[16];
    snprintf(number, sizeof number, "%d", getpid());
    setenv("RIFFLE_PID", number, 1);

    callsSoFar =
        mmap(NULL, sizeof *callsSoFar, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    command = getenv("FAULT_COMMAND");
    countsReads = getenv("FAULT_READS") != NULL;
    const char *at = getenv("FAULT_AT");
    faultAt = at ? atol(at) : LONG_MAX;
    const char *log = getenv("FAULT_LOG");
    if (log)
        logFile = open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    folder = getenv("FAULT_FOLDER");
}

enum Disk { HasRoom, FillsUp, IsFull };

/// Counts a call on that absolute path, if it is of the kind and in the folder that are watched.
static enum Disk count(const char *call, const char *path, bool reads)
{
    if (!folder || reads != countsReads || strncmp(path, folder, strlen(folder)) != 0)
        return HasRoom;
    const long number = ++*callsSoFar;
    syscall(SYS_write, logFile, call, strlen(call));
    if (command && number == faultAt && system(command) == -1)
        abort();
    return command || number < faultAt ? HasRoom : number == faultAt ? FillsUp : IsFull;
}

static enum Disk countOnFile(const char *call, int file, bool reads)
{
    char link[32];
    char path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    syscall(SYS_readlinkat, AT_FDCWD, link, path, sizeof path - 1);
    return count(call, path, reads);
}

static enum Disk countOnPath(const char *call, const char *path)
{
    char current[PATH_MAX];
    return count(call, path[0] == '/' || !getcwd(current, sizeof current) ? path : current, false);
}

static int noSpace(void)
{
    errno = ENOSPC;
    return -1;
}

/// How much of a write the disk takes. Bytes that are there can always be written over.
static size_t roomFor(int file, size_t size, off_t offset)
{
    const enum Disk disk = countOnFile("write ", file, false);
    struct stat status;
    if (disk == HasRoom || (fstat(file, &status) == 0 && offset + (off_t)size <= status.st_size))
        return size;
    return disk == FillsUp ? size / 2 : 0;
}

ssize_t write(int file, const void *bytes, size_t size)
{
    const size_t room = size == 0 ? 0 : roomFor(file, size, lseek(file, 0, SEEK_CUR));
    return room == 0 && size > 0 ? noSpace() : syscall(SYS_write, file, bytes, room);
}

ssize_t pwrite(int file, const void *bytes, size_t size, off_t offset)
{
    const size_t room = roomFor(file, size, offset);
    return room == 0 && size > 0 ? noSpace() : syscall(SYS_pwrite64, file, bytes, room, offset);
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset)
{
    return pwrite(file, bytes, size, offset);
}

ssize_t pread(int file, void *bytes, size_t size, off_t offset)
{
    countOnFile("read ", file, true);
    return syscall(SYS_pread64, file, bytes, size, offset);
}

ssize_t pread64(int file, void *bytes, size_t size, off64_t offset)
{
    return pread(file, bytes, size, offset);
}

int fsync(int file)
{
    // No test cuts the power, so none need wait for the disk.
    return countOnFile("sync ", file, false) == FillsUp ? noSpace() : 0;
}

int syncfs(int file)
{
    return fsync(file);
}

int mkdir(const char *path, mode_t mode)
{
    if (access(path, F_OK) != 0 && countOnPath("mkdir ", path) != HasRoom)
        return noSpace();
    return (int)syscall(SYS_mkdirat, AT_FDCWD, path, mode);
}

int linkat(int fromFolder, const char *from, int toFolder, const char *to, int flags)
{
    if (countOnPath("link ", to) == FillsUp)
        return noSpace();
    return (int)syscall(SYS_linkat, fromFolder, from, toFolder, to, flags);
}

int renameat2(int fromFolder, const char *from, int toFolder, const char *to, unsigned flags)
{
    if (countOnPath("rename ", to) == FillsUp)
        return noSpace();
    return (int)syscall(SYS_renameat2, fromFolder, from, toFolder, to, flags);
}

int rename(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int access(const char *path, int mode)
{
    const bool hidden = folder && strcmp(path, "/proc/self/fd") == 0 && getenv("FAULT_NO_PROC");
    return (int)syscall(SYS_faccessat, AT_FDCWD, hidden ? "" : path, mode);
}
