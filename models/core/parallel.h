#pragma once

#include "core/job.h"
#include "core/resources.h"

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>

namespace riffle {

/// The part of a task that must happen in order. Commits run one at a time, on any worker, possibly
/// long after their task has returned, so they own what they use. An empty one does nothing.
using Commit = std::function<void()>;

/// Does task number `index`, or returns nullopt when the tasks ended before it.
using Task = std::function<std::optional<Commit>(std::uint64_t index, std::size_t worker)>;

/// As many workers as the job allows and the memory budget holds, and at least one.
class Workers
{
public:
    Workers(Job &job, std::size_t bytesEach);

    std::size_t count() const { return m_count; }

    /// Runs tasks 0, 1, 2 … side by side and their commits in order; the caller's thread is worker
    /// 0. At most two tasks a worker are uncommitted. Of several exceptions, the one from the
    /// earliest task is thrown, after all the commits before it.
    void run(const Task &task);

private:
    Job &m_job;
    Reservation m_memory;
    std::size_t m_count;
};

/// Lets the tasks of one Workers::run() through a stretch of code one at a time, in order: to read
/// from a stream, or to hand something on to the next task.
class Relay
{
public:
    /// One task's place in the queue. Every task takes one before anything that can throw.
    class Turn
    {
    public:
        Turn(Relay &relay, std::uint64_t index)
            : m_relay(relay)
            , m_index(index)
        {
        }
        Turn(const Turn &) = delete;
        /// A turn that was not passed on stops the relay for all later tasks.
        ~Turn();

        /// Waits for the task before. False when that one failed or was the last.
        [[nodiscard]] bool wait();
        /// Whether wait() would return at once.
        bool hasCome() const { return m_relay.m_next >= m_index; }
        void pass();

    private:
        Relay &m_relay;
        std::uint64_t m_index;
        bool m_passed = false;
    };

private:
    static constexpr std::uint64_t stopped = UINT64_MAX;
    std::atomic<std::uint64_t> m_next = 0;
    std::mutex m_mutex;
    std::condition_variable m_moved;

    void moveTo(std::uint64_t next);
};

} // namespace riffle
