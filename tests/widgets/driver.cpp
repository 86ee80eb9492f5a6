#include "driver.h"

#include "support/tables.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>

namespace riffle::test {

namespace {

constexpr int patience = 20'000;

[[maybe_unused]] const bool usesWidgets =
    setApplicationMaker([](int &argc, char **argv) -> std::unique_ptr<QCoreApplication> {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
        QCoreApplication::setOrganizationName("riffle");
        return std::make_unique<QApplication>(argc, argv);
    });

void waitFor(const QString &what, const std::function<bool()> &condition)
{
    if (QTest::qWaitFor(condition, patience))
        return;
    qCritical("Waited in vain for %s", qUtf8Printable(what));
    std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
}

} // namespace

QWidget &waitForWidget(QWidget &root, const QString &what,
                       const std::function<bool(QWidget *)> &matches)
{
    QWidget *found = nullptr;
    waitFor(what, [&] {
        for (QWidget *widget : root.findChildren<QWidget *>()) {
            if (!found && widget->isVisible() && matches(widget))
                found = widget;
        }
        return found != nullptr;
    });
    return *found;
}

void click(QWidget &root, const QString &button)
{
    QWidget &found = waitForWidget(root, button, [&](QWidget *widget) {
        const auto *candidate = qobject_cast<QAbstractButton *>(widget);
        return candidate && candidate->isEnabled()
               && (candidate->text().remove(u'&') == button
                   || candidate->accessibleName() == button);
    });
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QTest::mouseClick(&found, Qt::LeftButton, {}, {8, found.height() / 2});
}

void type(QWidget &field, const QString &text)
{
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Backspace);
    QTest::keyClicks(&field, text);
}

void choose(QComboBox &box, const QString &entry)
{
    const int index = box.findText(entry, Qt::MatchStartsWith);
    QVERIFY2(index >= 0, qUtf8Printable(entry));
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(index, 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
}

void chooseFromMenu(const QString &entry)
{
    auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
    QVERIFY(menu);
    for (QAction *action : menu->actions()) {
        if (action->text().remove(u'&').startsWith(entry, Qt::CaseInsensitive))
            return QTest::mouseClick(menu, Qt::LeftButton, {},
                                     menu->actionGeometry(action).center());
    }
    QFAIL(qUtf8Printable(entry));
}

void showPage(QWidget &root, const QString &title)
{
    auto &bar = find<QTabBar>(root, "Pages");
    int index = 0;
    while (index < bar.count() && bar.tabText(index) != title)
        ++index;
    waitFor(title, [&] { return bar.isTabVisible(index); });
    QCoreApplication::processEvents();
    QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(index).center());
}

QString visibleText(const QWidget &root)
{
    QStringList lines;
    for (const QLabel *label : root.findChildren<QLabel *>()) {
        if (label->isVisible())
            lines << label->text();
    }
    return lines.join(u'\n');
}

void answerNextDialog(std::function<void(QWidget &)> answer)
{
    auto *poll = new QTimer(qApp);
    const QWidget *before = QApplication::activeModalWidget();
    QObject::connect(poll, &QTimer::timeout, poll, [poll, before, answer = std::move(answer)] {
        if (QWidget *dialog = QApplication::activeModalWidget(); dialog && dialog != before) {
            poll->stop();
            answer(*dialog);
            poll->deleteLater();
        }
    });
    poll->start(1);
}

void answerFileDialog(const QString &path)
{
    answerNextDialog([path](QWidget &dialog) {
        auto *name = dialog.findChild<QLineEdit *>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

Window::Window()
{
    resize(1280, 720);
    show();
    activateWindow();
    waitFor("the window", [this] { return isActiveWindow(); });
}

Dataset &Window::open(OpenRequest request)
{
    workspace().open(std::move(request));
    return settled();
}

Dataset &Window::settled()
{
    waitFor("the scan", [this] {
        const Dataset *dataset = workspace().current();
        return dataset && dataset->state() != ScanState::Opening
               && dataset->state() != ScanState::Scanning && !dataset->isLookingAround();
    });
    return *workspace().current();
}

Dataset &Window::openEndless()
{
    auto source = std::make_shared<MadeSource>(
        Schema{{{"n", Type::Integer}}}, 1'000'000'000'000,
        [](std::uint64_t row, StoredBatch &batch) { batch.column(0).appendInteger(row % 7); });
    return *workspace().open({.opener = [source](Job &) { return source; }});
}

void Window::exportTo(const QString &path)
{
    click(*this, "Export Table…");
    auto &dialog = test::find<QDialog>(*this);
    type(test::find<QLineEdit>(dialog, "Output path"), path);
    click(dialog, "Export");
}

void Window::press(const QString &keys)
{
    activateWindow();
    waitFor("the window", [this] { return QApplication::activeWindow() == this; });
    QTest::keySequence(this, QKeySequence(keys));
}

} // namespace riffle::test
