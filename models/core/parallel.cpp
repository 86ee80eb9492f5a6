#include "core/parallel.h"

#include <exception>
#include <thread>
#include <utility>
#include <vector>

namespace riffle {

namespace {

/// Waking a sleeping thread takes about as long as a task does, so short waits stay awake. They
/// last as long as another worker needs to inflate a block.
template<typename Condition>
void awaitBriefly(Condition condition)
{
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(1500);
    while (!condition() && std::chrono::steady_clock::now() < deadline)
        std::this_thread::yield();
}

class OrderedRun
{
public:
    OrderedRun(Job &job, const Task &task, std::size_t workers)
        : m_job(job)
        , m_task(task)
        , m_outcomes(2 * workers)
    {
    }

    void work(std::size_t worker)
    {
        while (const auto index = claim()) {
            Outcome outcome;
            try {
                outcome.commit = m_task(*index, worker);
            } catch (...) {
                outcome.failure = std::current_exception();
            }
            deliver(*index, std::move(outcome));
        }
    }

    void rethrow() const
    {
        if (m_failure)
            std::rethrow_exception(m_failure);
    }

private:
    struct Outcome
    {
        std::optional<Commit> commit;
        std::exception_ptr failure;
    };

    std::optional<std::uint64_t> claim()
    {
        std::exception_ptr cancelled;
        try {
            m_job.checkpoint();
        } catch (...) {
            cancelled = std::current_exception();
        }
        const auto hasRoom = [this] {
            return m_closed || m_claimed - m_committed < m_outcomes.size();
        };
        awaitBriefly(hasRoom);
        std::unique_lock lock(m_mutex);
        if (cancelled && !m_ended)
            end(cancelled);
        m_roomMade.wait(lock, hasRoom);
        if (m_closed)
            return std::nullopt;
        return m_claimed++;
    }

    /// Whoever delivers the next outcome in line runs its commit, and those waiting behind it.
    void deliver(std::uint64_t index, Outcome outcome)
    {
        std::unique_lock lock(m_mutex);
        if (!outcome.commit)
            close();
        m_outcomes[index % m_outcomes.size()] = std::move(outcome);
        if (index != m_committed)
            return;
        while (!m_ended) {
            auto ready = std::exchange(m_outcomes[m_committed % m_outcomes.size()], std::nullopt);
            if (!ready)
                return;
            lock.unlock();
            const bool goOn = commit(*ready);
            lock.lock();
            if (!goOn && !m_ended)
                end(ready->failure);
            ++m_committed;
            m_roomMade.notify_all();
        }
    }

    static bool commit(Outcome &outcome)
    {
        const std::optional<Commit> action = std::exchange(outcome.commit, std::nullopt);
        try {
            if (action && *action)
                (*action)();
        } catch (...) {
            outcome.failure = std::current_exception();
        }
        return action && !outcome.failure;
    }

    void close()
    {
        m_closed = true;
        m_roomMade.notify_all();
    }

    void end(std::exception_ptr failure)
    {
        m_ended = true;
        m_failure = std::move(failure);
        close();
    }

    Job &m_job;
    const Task &m_task;
    std::mutex m_mutex;
    std::condition_variable m_roomMade;
    std::vector<std::optional<Outcome>> m_outcomes;
    std::atomic<std::uint64_t> m_claimed = 0;
    std::atomic<std::uint64_t> m_committed = 0;
    std::atomic<bool> m_closed = false; ///< No more tasks start.
    bool m_ended = false;               ///< No more commits run.
    std::exception_ptr m_failure;
};

} // namespace

Workers::Workers(Job &job, std::size_t bytesEach)
    : m_job(job)
    , m_memory(bytesEach, bytesEach * job.threads())
    , m_count(bytesEach == 0 ? job.threads() : m_memory.bytes() / bytesEach)
{
}

void Workers::run(const Task &task)
{
    OrderedRun run(m_job, task, m_count);
    {
        std::vector<std::jthread> threads;
        for (std::size_t worker = 1; worker < m_count; ++worker)
            threads.emplace_back([&run, worker] { run.work(worker); });
        run.work(0);
    }
    run.rethrow();
}

Relay::Turn::~Turn()
{
    if (!m_passed && wait())
        m_relay.moveTo(stopped);
}

bool Relay::Turn::wait()
{
    const auto reached = [this] { return hasCome(); };
    if (!reached()) {
        awaitBriefly(reached);
        std::unique_lock lock(m_relay.m_mutex);
        m_relay.m_moved.wait(lock, reached);
    }
    return m_relay.m_next != stopped;
}

void Relay::Turn::pass()
{
    m_passed = true;
    m_relay.moveTo(m_index + 1);
}

void Relay::moveTo(std::uint64_t next)
{
    const std::scoped_lock lock(m_mutex);
    m_next = next;
    m_moved.notify_all();
}

} // namespace riffle
