#pragma once

#include "core/job.h"

#include <thread>

namespace riffle::cli {

/// For as long as it lives, cancels the job on an interrupt and, on a terminal, shows its progress.
class Watcher
{
public:
    explicit Watcher(Job &job);
    ~Watcher();

    /// As shells report it: 130 for Ctrl+C, 143 for a request to terminate.
    static int interruptedExitCode();

private:
    std::jthread m_thread;
};

/// "Scanning  ███████░░░  72%  1.4 GB/s  3 s left".
QString progressLine(const Progress &progress);

} // namespace riffle::cli
