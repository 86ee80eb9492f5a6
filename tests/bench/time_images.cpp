// Times the Images page on a file, and prints the seconds as JSON.

#include "storage/system/process.h"
#include "widgets/images/image_grid.h"
#include "widgets/images/images_page.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QScrollBar>

#include <cstdio>

namespace {

using namespace riffle;

double secondsOf(const std::function<void()> &action)
{
    QElapsedTimer timer;
    timer.start();
    action();
    return double(timer.nsecsElapsed()) / 1e9;
}

/// Returns once every thumbnail in sight has been read and painted.
void awaitThumbnails(ImagesPage &page, ImageGrid &grid)
{
    const auto isComplete = [&] {
        const Span seen = grid.inSight();
        const Thumbnails &thumbnails = page.browser().thumbnails();
        return seen.until > 0 && thumbnails.at(seen.from) && thumbnails.at(seen.until - 1);
    };
    while (!isComplete())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    grid.viewport()->repaint();
}

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    startUp();
    Workspace workspace;
    std::optional<ImagesPage> page;
    ImageGrid *grid = nullptr;
    const double first = secondsOf([&] {
        page.emplace(*workspace.open({.spec = {{QApplication::arguments().value(1)}}}), workspace);
        page->resize(1920, 1000);
        page->show();
        grid = page->findChild<ImageGrid *>();
        awaitThumbnails(*page, *grid);
    });

    // A frame counts until it shows pictures, not placeholders. Each moves a line of them.
    QScrollBar &bar = *grid->verticalScrollBar();
    const auto secondsToShow = [&](int value) {
        return secondsOf([&] {
            bar.setValue(value);
            QApplication::processEvents();
            awaitThumbnails(*page, *grid);
        });
    };
    std::vector<double> frames(500);
    for (double &frame : frames)
        frame = secondsToShow(bar.value() + 2 * bar.singleStep());
    std::ranges::sort(frames);

    double jump = 0;
    for (const int tenth : {10, 5, 8, 6, 9, 7})
        jump = std::max(jump, secondsToShow(bar.maximum() / 10 * tenth));
    std::printf("{\"first\": %f, \"frame\": %f, \"jump\": %f}\n", first,
                frames[frames.size() * 99 / 100], jump);
}
