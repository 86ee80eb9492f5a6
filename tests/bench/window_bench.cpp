// Drives the real window, and prints what it measured as one line of JSON. Times are in seconds.
// Usage: window-bench WHAT [FILE [OUTPUT]], where WHAT is one of the names in main().

#include "desktop/window/main_window.h"
#include "statistics/summarise.h"
#include "storage/system/process.h"
#include "widgets/charts/chart_view.h"
#include "widgets/export/exports.h"
#include "widgets/table/table_view.h"
#include "workspace/checks/grave_findings.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QJsonDocument>
#include <QLineEdit>
#include <QPushButton>
#include <QRandomGenerator>
#include <QTabBar>

#include <csignal>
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

/// Counts the paintings of a widget that are the first since it was new or told to expect one.
class PaintCounter final : public QObject
{
public:
    explicit PaintCounter(QWidget &widget) { widget.installEventFilter(this); }

    int count() const { return m_count; }
    void expect() { m_expecting = true; }

    bool eventFilter(QObject *, QEvent *event) override
    {
        m_count += event->type() == QEvent::Paint && std::exchange(m_expecting, false);
        return false;
    }

private:
    int m_count = 0;
    bool m_expecting = true;
};

template<typename Widget>
Widget &named(const QWidget &root, QStringView name)
{
    const QList<Widget *> all = root.findChildren<Widget *>();
    return **std::ranges::find(all, name, &QWidget::accessibleName);
}

double secondsToScan(const Dataset &dataset)
{
    return secondsUntil([&] {
        if (dataset.error())
            qFatal("%s", qUtf8Printable(dataset.error()->message()));
        return dataset.state() == ScanState::Ready;
    });
}

Dataset &openOnStatistics(MainWindow &window, const SourceSpec &spec)
{
    Dataset &dataset = *window.workspace().open({.spec = spec});
    secondsUntil([&] { return dataset.state() != ScanState::Opening; });
    named<QTabBar>(window, u"Pages").setCurrentIndex(1);
    QCoreApplication::processEvents();
    return dataset;
}

/// Opens an export's dialog, and presses its button as soon as it allows that.
QueuedJob &startExport(MainWindow &window, void (Exports::*ask)(), const QString &output)
{
    (window.findChild<Exports *>()->*ask)();
    const QWidget &dialog = *QApplication::activeModalWidget();
    named<QLineEdit>(dialog, u"Output path").setText(output);
    const QList<QPushButton *> buttons = dialog.findChildren<QPushButton *>();
    QPushButton &start = **std::ranges::find_if(buttons, &QPushButton::isDefault);
    secondsUntil([&] { return start.isEnabled(); });
    start.click();
    QueuedJob &job = *window.workspace().jobs().jobs().last();
    QObject::connect(&job, &QueuedJob::failed,
                     [](const Error &error) { qFatal("%s", qUtf8Printable(error.message())); });
    return job;
}

double secondsToEndJobs(MainWindow &window)
{
    return secondsUntil([&] { return window.workspace().jobs().jobs().isEmpty(); });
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
    secondsToScan(*dataset);
    out["tablePause"] = pauses.take();
    QRandomGenerator random(1);
    double slowest = 0;
    for (int jump = 0; jump < 40; ++jump)
        slowest = std::max(slowest, secondsToShow(view, random.bounded(quint64(dataset->rows()))));
    out["jump"] = slowest;
}

ChartView &histogramIn(const MainWindow &window)
{
    return *window.findChild<ChartView *>("distribution");
}

struct ChartedScan
{
    double seconds;
    int pictures; ///< Of the histogram, each with new figures.
};

ChartedScan rescanWithCharts(MainWindow &window, Dataset &dataset)
{
    PaintCounter paints(*histogramIn(window).viewport());
    QObject::connect(&dataset, &Dataset::summaryChanged, &paints, &PaintCounter::expect);
    dataset.reopen({.header = true}); // Other options, so that no cached summary serves.
    const double seconds = secondsToScan(dataset);
    return {seconds, paints.count()};
}

void measureShuffle(MainWindow &window, const QString &output, PauseMeter &pauses, QJsonObject &out)
{
    pauses.take();
    startExport(window, &Exports::shuffle, output);
    const double seconds = secondsToEndJobs(window);
    QElapsedTimer ended; // The banner that tells of it is part of the job.
    ended.start();
    secondsUntil([&] { return secondsOn(ended) > 0.1; });
    out["jobPause"] = pauses.take();
    QFile::remove(output);

    QueuedJob &job = startExport(window, &Exports::shuffle, output);
    QElapsedTimer running;
    running.start();
    secondsUntil([&] { return secondsOn(running) > seconds / 4; });
    job.cancel();
    out["cancel"] = secondsToEndJobs(window);
}

QJsonObject responses(MainWindow &window, const SourceSpec &spec, const QString &output)
{
    const double idle = residentBytes("VmRSS");
    PauseMeter pauses;
    QJsonObject figures;
    measureTable(window, spec, pauses, figures);

    Dataset &dataset = openOnStatistics(window, spec);
    pauses.take();
    const auto [seconds, pictures] = rescanWithCharts(window, dataset);
    figures["chartInterval"] = seconds / pictures;
    figures["chartPause"] = pauses.take();

    measureShuffle(window, output, pauses, figures);
    figures["peak"] = residentBytes("VmHWM") - idle;
    return figures;
}

/// Stops the process. The suite then lets it run by turns with others, and times it.
void waitForTurn()
{
    std::raise(SIGSTOP);
}

QJsonObject scanBare(const SourceSpec &spec)
{
    waitForTurn();
    Job job;
    return {{"rows", qint64(summarise(*openSource(spec, job), job).rows)}};
}

QJsonObject scanWithCharts(MainWindow &window, const SourceSpec &spec)
{
    Dataset &dataset = openOnStatistics(window, spec);
    dataset.stopScan();
    secondsUntil([&] { return dataset.state() != ScanState::Scanning; });
    QCoreApplication::processEvents();
    waitForTurn();
    return {{"pictures", rescanWithCharts(window, dataset).pictures}};
}

QJsonObject timeStatistics(MainWindow &window, const SourceSpec &spec)
{
    QElapsedTimer timer;
    timer.start();
    secondsToScan(openOnStatistics(window, spec));
    return {{"seconds", secondsOn(timer)}};
}

/// From the click that opens its dialog, on a table that has been scanned and checked.
QJsonObject timeExport(MainWindow &window, const SourceSpec &spec, void (Exports::*ask)(),
                       const QString &output)
{
    Dataset &dataset = *window.workspace().open({.spec = spec});
    secondsToScan(dataset);
    secondsUntil([&] { return !GraveFindings::of(dataset).isPending(); });
    QElapsedTimer timer;
    timer.start();
    startExport(window, ask, output);
    secondsToEndJobs(window);
    return {{"seconds", secondsOn(timer)}};
}

void print(const QJsonObject &figures)
{
    std::puts(QJsonDocument(figures).toJson(QJsonDocument::Compact).constData());
    std::fflush(stdout);
}

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    startUp();
    const QString what = QApplication::arguments().value(1);
    const SourceSpec spec{{QApplication::arguments().value(2)}};
    const QString output = QApplication::arguments().value(3);
    if (what == u"bare") {
        print(scanBare(spec));
        return 0;
    }

    MainWindow window;
    const PaintCounter paints(window);
    window.show();
    window.opening().recoverUnsaved();
    secondsUntil([&] { return paints.count() > 0; });
    if (what == u"start")
        print({});
    else if (what == u"responses")
        print(responses(window, spec, output));
    else if (what == u"charts")
        print(scanWithCharts(window, spec));
    else if (what == u"statistics")
        print(timeStatistics(window, spec));
    else if (what == u"export")
        print(timeExport(window, spec, &Exports::exportTable, output));
    else if (what == u"training")
        print(timeExport(window, spec, &Exports::exportForTraining, output));
    else
        return 2;
}
