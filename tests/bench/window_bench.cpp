// Drives the real window on one file and prints its timings, in seconds, as JSON.
// Usage: window-bench FILE OUTPUT

#include "desktop/window/main_window.h"
#include "recipe/runner.h"
#include "statistics/summarise.h"
#include "storage/system/process.h"
#include "widgets/table/table_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTabBar>

#include <cstdio>

namespace {

using namespace riffle;

double secondsOn(const QElapsedTimer &timer)
{
    return double(timer.nsecsElapsed()) / 1e9;
}

/// Runs the event loop until the condition holds, and returns how long that took.
double secondsUntil(const std::function<bool()> &condition)
{
    QElapsedTimer timer;
    timer.start();
    while (!condition()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    return secondsOn(timer);
}

/// The longest time for which the event loop did not serve a timer.
class PauseMeter
{
public:
    PauseMeter()
    {
        m_sinceTick.start();
        m_tick.setTimerType(Qt::PreciseTimer);
        m_tick.callOnTimeout([this] {
            m_longest = std::max(m_longest, secondsOn(m_sinceTick));
            m_sinceTick.start();
        });
        m_tick.start(5);
    }

    double take()
    {
        m_sinceTick.start();
        return std::exchange(m_longest, 0);
    }

private:
    QTimer m_tick;
    QElapsedTimer m_sinceTick;
    double m_longest = 0;
};

/// From /proc/self/status: "VmRSS" now, or "VmHWM" at its peak.
double residentBytes(const QByteArray &key)
{
    QFile status("/proc/self/status");
    status.open(QIODevice::ReadOnly);
    const QByteArray text = status.readAll();
    return 1024 * std::atof(text.constData() + text.indexOf(key) + key.size() + 1);
}

double secondsToShow(TableView &view, std::uint64_t row)
{
    QElapsedTimer timer;
    timer.start();
    secondsUntil([&] { return view.table().tableRows() > row; });
    view.showCell({row, 0});
    secondsUntil([&] { return view.currentIndex().data().isValid(); });
    view.viewport()->repaint();
    return secondsOn(timer);
}

double bareScanSeconds(const SourceSpec &spec)
{
    QElapsedTimer timer;
    timer.start();
    Job job;
    summarise(*openSource(spec, job), job);
    return secondsOn(timer);
}

void measureTable(MainWindow &window, const SourceSpec &spec, PauseMeter &pauses, QJsonObject &out)
{
    QElapsedTimer opening;
    opening.start();
    const Dataset *dataset = window.workspace().open({.spec = spec});
    TableView &view = *window.findChild<TableView *>();
    secondsToShow(view, 0);
    out["firstRows"] = secondsOn(opening);

    pauses.take();
    secondsUntil([&] { return dataset->state() == ScanState::Ready; });
    out["tablePause"] = pauses.take();
    QRandomGenerator random(1);
    double slowest = 0;
    for (int jump = 0; jump < 40; ++jump)
        slowest = std::max(slowest, secondsToShow(view, random.bounded(quint64(dataset->rows()))));
    out["jump"] = slowest;
}

void measureCharts(MainWindow &window, PauseMeter &pauses, QJsonObject &out)
{
    Dataset &dataset = *window.workspace().current();
    for (QTabBar *bar : window.findChildren<QTabBar *>()) {
        if (bar->accessibleName() == u"Pages")
            bar->setCurrentIndex(1);
    }
    QCoreApplication::processEvents();
    int refreshes = 0;
    const auto counting =
        QObject::connect(&dataset, &Dataset::summaryChanged, [&] { ++refreshes; });
    pauses.take();
    dataset.reopen({.header = true}); // Other options, so that no cached summary serves.
    const double seconds = secondsUntil([&] { return dataset.state() == ScanState::Ready; });
    QObject::disconnect(counting);
    out["chartScan"] = seconds;
    out["chartInterval"] = seconds / refreshes;
    out["chartPause"] = pauses.take();
}

void measureJob(MainWindow &window, const Recipe &recipe, PauseMeter &pauses, QJsonObject &out)
{
    JobQueue &jobs = window.workspace().jobs();
    const auto start = [&] {
        return jobs.add("Shuffling", &window, [recipe](Job &job) {
            runRecipe(recipe, job);
            return Delivery();
        });
    };
    const auto ended = [&] { return jobs.jobs().isEmpty(); };
    QCoreApplication::processEvents();
    pauses.take();
    start();
    const double seconds = secondsUntil(ended);
    out["jobPause"] = pauses.take();
    QFile::remove(recipe.output.path);

    QueuedJob *job = start();
    QElapsedTimer running;
    running.start();
    secondsUntil([&] { return secondsOn(running) > seconds / 4; });
    job->cancel();
    out["cancel"] = secondsUntil(ended);
}

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    startUp();
    const SourceSpec spec{{QApplication::arguments().value(1)}};
    MainWindow window;
    window.show();
    QCoreApplication::processEvents();
    const double idle = residentBytes("VmRSS");

    PauseMeter pauses;
    QJsonObject figures;
    measureTable(window, spec, pauses, figures);
    measureCharts(window, pauses, figures);
    figures["bareScan"] = bareScanSeconds(spec);
    measureJob(window, shuffleRecipe(spec, 1, {QApplication::arguments().value(2)}), pauses,
               figures);
    figures["peak"] = residentBytes("VmHWM") - idle;
    std::fputs(QJsonDocument(figures).toJson().constData(), stdout);
}
