#pragma once

#include <QString>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace riffle {

/// How far a job's current stage has come.
struct Progress
{
    QString stage;           ///< "Scanning"
    std::uint64_t done = 0;  ///< Bytes.
    std::uint64_t total = 0; ///< Bytes, possibly an estimate; 0 when unknown.
    double seconds = 0;      ///< Spent in this stage, pauses left out.

    /// From 0 to 1, or negative when unknown.
    double fraction() const;
    double bytesPerSecond() const { return seconds > 0 ? double(done) / seconds : 0; }
    /// Negative when unknown.
    double secondsLeft() const;
};

/// The link between running work and whoever watches it. Any thread may call anything.
class Job
{
public:
    /// Uses the process's thread setting.
    Job();
    explicit Job(std::size_t threads);

    /// The most workers this job runs at once. Every worker number is below it.
    std::size_t threads() const { return m_threads; }

    void cancel();
    bool isCancelled() const { return m_cancelled; }
    void setPaused(bool paused);
    /// Workers call this between pieces of work: it waits while the job is paused and throws
    /// Cancelled once it is cancelled.
    void checkpoint();

    /// Names what the job does next and starts its progress from nothing.
    void beginStage(const QString &stage);
    /// Whoever reads the bytes reports them.
    void report(std::uint64_t done, std::uint64_t total);
    Progress progress() const;

private:
    using Clock = std::chrono::steady_clock;

    const std::size_t m_threads;
    std::atomic<bool> m_cancelled = false;
    std::atomic<bool> m_paused = false;
    std::atomic<std::uint64_t> m_done = 0;
    std::atomic<std::uint64_t> m_total = 0;
    mutable std::mutex m_mutex;
    std::condition_variable m_resumed;
    QString m_stage;
    Clock::time_point m_stageStart = Clock::now();
    Clock::time_point m_pauseStart;
};

} // namespace riffle
