#include "library/library.h"
#include "support/packing.h"
#include "widgets/driver.h"
#include "widgets/parts/theme.h"
#include "widgets/preferences/preferences_dialog.h"
#include "widgets/window/shown_table.h"
#include "workspace/settings/settings.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QSettings>
#include <QSpinBox>

namespace riffle::test {

class PreferencesTest : public QObject
{
    Q_OBJECT

    static PreferencesDialog &openPreferences(Window &window)
    {
        window.press("Ctrl+,");
        return find<PreferencesDialog>(window);
    }

    static void limitCache(Window &window, const QString &gibibytes)
    {
        PreferencesDialog &dialog = openPreferences(window);
        type(find<QDoubleSpinBox>(dialog, "Cache limit"), gibibytes);
        click(dialog, "OK");
    }

private slots:
    void init() { QSettings().clear(); }

    void cleanup()
    {
        QSettings().clear();
        Preferences().apply();
    }

    void takeEffectAndLast()
    {
        const Folder folder;
        const Folder spill;
        const Folder exports;
        {
            Window window;
            PreferencesDialog &dialog = openPreferences(window);
            type(find<QSpinBox>(dialog, "Memory"), "128");
            type(find<QSpinBox>(dialog, "Threads"), "37");
            type(find<QLineEdit>(dialog, "Temporary files"), spill.path());
            type(find<QLineEdit>(dialog, "Exports"), exports.path());
            choose(find<QComboBox>(dialog, "Theme"), "Dark");
            click(dialog, "OK");
            QCOMPARE(Job().threads(), 37U);
            QCOMPARE(resources().memory, 128 * MiB);
        }
        QCOMPARE(QSettings().value("preferences/threads").toInt(), 37);
        Preferences().apply();
        theme::apply(theme::Scheme::Light);

        Window window;
        QVERIFY(theme::isDark());
        window.open(folder.write("t.csv", numberedRows(3)));
        window.press("Ctrl+R");
        click(window, "Copy as Command");
        VERIFY_CONTAINS(QApplication::clipboard()->text(),
                        "--memory 128M --threads 37 --temp " + spill.path());
        click(find<QDialog>(window), "Shuffle");
        QTRY_COMPARE(exports.entries(), QStringList("t-shuffled.csv"));
    }

    void aFolderThatIsNotThereIsRefusedAndCancelChangesNothing()
    {
        const Folder folder;
        Window window;
        PreferencesDialog &dialog = openPreferences(window);
        choose(find<QComboBox>(dialog, "Theme"), "Dark");
        QVERIFY(theme::isDark());
        type(find<QLineEdit>(dialog, "Temporary files"), folder.filePath("absent"));
        click(dialog, "OK");
        TRY_SEE(dialog, "no folder that you can write to");
        QTest::keyClick(&dialog, Qt::Key_Escape);
        QVERIFY(!theme::isDark());
        QCOMPARE(resources().spillFolder, cacheFolder());
    }

    void theCacheIsClearedOfItsOwnFilesOnly()
    {
        const Folder folder;
        Window window;
        window.open(folder.write("t.csv", numberedRows(3)));
        QFile foreign(cacheFolder() + "/export.csv");
        QVERIFY(foreign.open(QIODevice::WriteOnly));
        PreferencesDialog &dialog = openPreferences(window);
        TRY_SEE(dialog, "The cache holds");
        click(dialog, "Clear");
        TRY_SEE(dialog, "The cache is empty");
        QVERIFY(QDir(cacheFolder() + "/summaries").isEmpty());
        QVERIFY(foreign.remove());
    }

    void theCacheKeepsToItsLimit()
    {
        const Folder folder;
        const QString path =
            folder.write("t.csv.bz2", outputOf({"bzip2", "-1"}, numberedRows(300'000)));
        Window window;
        window.open(path);
        QVERIFY(cacheSize() > 2 * MiB);
        window.press("Ctrl+W");

        limitCache(window, "0");
        QTRY_COMPARE(cacheSize(), 0U);
        QCOMPARE(window.open(path).rows(), 300'000U);
        QTRY_VERIFY(cacheSize()
                    < MiB); // A copy stops at the end of the piece that passes the limit.
    }

    void theLibraryMoves()
    {
        const QString before = Library().folder();
        const Folder folder;
        Window window;
        PreferencesDialog &dialog = openPreferences(window);
        answerFileDialog(folder.path());
        click(dialog, "Move…");
        QTRY_COMPARE(find<QLineEdit>(dialog, "Library").text(), folder.path());
        Job job;
        Library().moveTo(before, job);
    }

    void settingsAreReadBackWhileTheyAreBeingWritten()
    {
        for (int value = 0; value < 200; ++value) {
            storeSetting("count", value);
            QCOMPARE(storedSetting("count").toInt(), value);
        }
        waitUntilSettingsAreWritten();
        QCOMPARE(QSettings().value("count").toInt(), 199);
    }

    void helpListsEveryShortcutAndTheVersion()
    {
        const Folder folder;
        Window window;
        window.open(folder.write("t.csv", numberedRows(3)));
        window.press("F1");
        auto &list = find<QDialog>(window);
        const QStringList listed = visibleText(list).replace(", ", "\n").split(u'\n');
        for (const QAction *action : window.findChildren<QAction *>()) {
            const QString keys = action->shortcut().toString();
            QVERIFY2(keys.isEmpty() || listed.contains(keys), qUtf8Printable(keys));
        }
        click(list, "Close");

        window.press("Alt+H");
        chooseFromMenu("About Riffle");
        TRY_SEE(window, "Riffle " RIFFLE_VERSION);
    }
};

RIFFLE_TEST(PreferencesTest)

} // namespace riffle::test

#include "preferences_test.moc"
