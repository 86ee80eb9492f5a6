#include "storage/system/process.h"

#include <atomic>
#include <clocale>
#include <csignal>
#include <malloc.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace riffle {

namespace {

std::atomic<int> notedSignal = 0;

/// When the reader of standard output has had enough, as "head" does, the process ends without a
/// word like any filter. Any other pipe that closes makes the write fail, which is reported.
void endIfOutputIsClosed(int number)
{
    pollfd output{STDOUT_FILENO, 0, 0};
    if (::poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

} // namespace

void startUp()
{
    // Qt adopts the user's locale, in which C libraries may read 1.5 as 1.
    std::setlocale(LC_NUMERIC, "C");
    // A write past the limit on file size then fails like any other, and the job cleans up.
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, endIfOutputIsClosed);
    // Workers free and allocate block-sized buffers all the time. By default each would be mapped
    // afresh, and its pages faulted in again.
    ::mallopt(M_MMAP_THRESHOLD, 4 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 16 << 20);
}

void catchInterruptions()
{
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, [](int received) { notedSignal = received; });
}

std::optional<int> interruption()
{
    return notedSignal == 0 ? std::nullopt : std::optional(128 + notedSignal);
}

void lowerThreadPriority()
{
    constexpr int niceness = 5;
    ::setpriority(PRIO_PROCESS, 0, ::getpriority(PRIO_PROCESS, 0) + niceness);
}

bool isTerminal(StandardStream stream)
{
    return ::isatty(int(stream)) != 0;
}

std::optional<int> terminalWidth(StandardStream stream)
{
    winsize terminal{};
    if (::ioctl(int(stream), TIOCGWINSZ, &terminal) != 0 || terminal.ws_col == 0)
        return std::nullopt;
    return terminal.ws_col;
}

} // namespace riffle
