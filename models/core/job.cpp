#include "core/job.h"

#include "core/error.h"
#include "core/resources.h"

namespace riffle {

double Progress::fraction() const
{
    return total == 0 ? -1 : std::min(1.0, double(done) / double(total));
}

double Progress::secondsLeft() const
{
    return fraction() <= 0 ? -1 : seconds * (1 - fraction()) / fraction();
}

Job::Job()
    : Job(resources().threads)
{
}

Job::Job(std::size_t threads)
    : m_threads(std::max<std::size_t>(threads, 1))
{
}

void Job::cancel()
{
    const std::scoped_lock lock(m_mutex);
    m_cancelled = true;
    m_resumed.notify_all();
}

void Job::setPaused(bool paused)
{
    const std::scoped_lock lock(m_mutex);
    if (m_paused.exchange(paused) == paused)
        return;
    if (paused)
        m_pauseStart = Clock::now();
    else
        m_stageStart += Clock::now() - m_pauseStart;
    m_resumed.notify_all();
}

void Job::checkpoint()
{
    if (m_paused) {
        std::unique_lock lock(m_mutex);
        m_resumed.wait(lock, [this] { return !m_paused || m_cancelled; });
    }
    if (m_cancelled)
        throw Cancelled();
}

void Job::beginStage(const QString &stage)
{
    const std::scoped_lock lock(m_mutex);
    m_stage = QString(
        stage); // Unlike Qt's copy assignment, this is inline, so ThreadSanitizer sees it count.
    m_stageStart = m_pauseStart = Clock::now();
    report(0, 0);
}

void Job::report(std::uint64_t done, std::uint64_t total)
{
    m_done.store(done, std::memory_order_relaxed);
    m_total.store(total, std::memory_order_relaxed);
}

Progress Job::progress() const
{
    const std::scoped_lock lock(m_mutex);
    const std::chrono::duration<double> spent =
        (m_paused ? m_pauseStart : Clock::now()) - m_stageStart;
    return {.stage = m_stage, .done = m_done, .total = m_total, .seconds = spent.count()};
}

} // namespace riffle
