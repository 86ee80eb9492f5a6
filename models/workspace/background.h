#pragma once

#include "core/error.h"
#include "core/job.h"

#include <functional>
#include <memory>

namespace riffle {

/// What to do with a result, on the window's thread. An empty one does nothing.
using Delivery = std::function<void()>;

/// Runs on a thread of its own, possibly after whoever started it is gone, so it owns what it uses.
/// Only its delivery may touch the window's objects.
using Work = std::function<Delivery(Job &)>;

using ErrorHandler = std::function<void(const Error &)>;

/// Runs one piece of work at a time away from the window's thread, and never waits for it. Work
/// that has been replaced or dropped is cancelled and delivers nothing.
class Background
{
public:
    /// How work can end without a delivery. Each is called on the window's thread.
    struct Handlers
    {
        ErrorHandler failed{};
        Delivery cancelled{}; ///< After job()->cancel(), once the work has unwound.
    };

    Background() = default;
    Background(const Background &) = delete;
    ~Background() { drop(); }

    /// 0 threads means the process's setting.
    void start(Work work, Handlers handlers, std::size_t threads = 0);
    void drop();

    bool isRunning() const { return m_run != nullptr; }
    /// For progress, pausing and cancelling. Null unless running.
    Job *job() const;
    Progress progress() const { return isRunning() ? job()->progress() : Progress(); }

private:
    struct Run;
    std::shared_ptr<Run> m_run;
};

/// Lets go of something that may be slow to destroy, such as a source with large spill files.
void releaseInBackground(std::shared_ptr<const void> object);

} // namespace riffle
