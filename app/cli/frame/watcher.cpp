#include "cli/frame/watcher.h"

#include "cli/frame/console.h"
#include "core/wording.h"
#include "storage/system/process.h"

#include <cmath>

namespace riffle::cli {

namespace {

constexpr auto tick = std::chrono::milliseconds(50);
constexpr int ticksBeforeProgress = 6;
constexpr int ticksPerRedraw = 2;
/// A job that is stuck, say writing to a full pipe, never reaches a checkpoint.
constexpr int ticksToWindDown = 60;

QString timeLeft(double seconds)
{
    if (seconds < 100)
        return tr("%1 s left").arg(std::ceil(seconds));
    return tr("%1 min left").arg(std::ceil(seconds / 60));
}

void watch(const std::stop_token &stop, Job &job)
{
    const bool onTerminal = isTerminal(StandardStream::Error);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    int ticksSinceSignal = 0;
    for (std::uint64_t ticks = 1;
         !stopped.wait_for(lock, stop, tick, [&] { return stop.stop_requested(); }); ++ticks) {
        if (interruption()) {
            job.cancel();
            if (++ticksSinceSignal == ticksToWindDown)
                std::_Exit(Watcher::interruptedExitCode());
        } else if (onTerminal && ticks >= ticksBeforeProgress && ticks % ticksPerRedraw == 0) {
            showStatus(progressLine(job.progress()));
        }
    }
}

} // namespace

Watcher::Watcher(Job &job)
    : m_thread(watch, std::ref(job))
{
    catchInterruptions();
}

Watcher::~Watcher()
{
    m_thread.request_stop();
    m_thread.join();
    showStatus({});
}

int Watcher::interruptedExitCode()
{
    constexpr int ofCtrlC = 130;
    return interruption().value_or(ofCtrlC);
}

QString progressLine(const Progress &progress)
{
    constexpr int barWidth = 20;
    QStringList parts{progress.stage.isEmpty() ? tr("Working") : printable(progress.stage)};
    if (const double fraction = progress.fraction(); fraction >= 0) {
        parts << QString(int(fraction * barWidth), u'█').leftJustified(barWidth, u'░');
        parts << QStringLiteral("%1%").arg(int(fraction * 100), 3);
    } else if (progress.done > 0) {
        parts << byteSize(progress.done);
    }
    if (progress.done > 0)
        parts << byteSize(std::uint64_t(progress.bytesPerSecond())) + "/s";
    if (progress.secondsLeft() >= 0)
        parts << timeLeft(progress.secondsLeft());
    return parts.join(u"  ");
}

} // namespace riffle::cli
