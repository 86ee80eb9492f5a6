#include "recipe/runner.h"
#include "shown_table.h"
#include "widgets/export/export_dialog.h"
#include "widgets/statistics/shuffle_report_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSemaphore>
#include <QSettings>
#include <QTabBar>
#include <QToolButton>

namespace riffle::test {

class JobsTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void outdatedWorkDeliversNothing()
    {
        const auto gate = std::make_shared<QSemaphore>();
        QList<int> delivered;
        const auto workNumbered = [&](int number) {
            return [&delivered, gate, number](Job &) -> Delivery {
                if (number == 1)
                    gate->release();
                return [&delivered, number] { delivered << number; };
            };
        };
        Background background;
        background.start(workNumbered(1), {});
        gate->acquire();
        background.start(workNumbered(2), {});
        QTRY_VERIFY(!background.isRunning());
        QCOMPARE(delivered, QList{2});
    }

    void aScanPausesResumesAndKeepsItsFiguresWhenCancelled()
    {
        Window window;
        const Dataset &dataset = window.openEndless();
        QTRY_VERIFY(dataset.summary()->rows > 0);
        click(window, "Pause");
        QCOMPARE(dataset.state(), ScanState::Paused);
        click(window, "Resume");
        const std::uint64_t rows = dataset.summary()->rows;
        QTRY_VERIFY(dataset.summary()->rows > rows);
        click(window, "Cancel");
        QTRY_COMPARE(dataset.state(), ScanState::Stopped);
        QVERIFY(dataset.summary()->rows > rows && !dataset.summary()->complete);
    }

    void theQuestionAboutQuittingGoesOnceTheWorkIsDone()
    {
        Window window;
        const auto gate = std::make_shared<QSemaphore>();
        window.workspace().jobs().add("Waiting", &window, [gate](Job &) {
            gate->acquire();
            return Delivery();
        });
        QString question;
        answerNextDialog([&](QWidget &dialog) {
            question = visibleText(dialog);
            gate->release();
        });
        window.close();
        VERIFY_CONTAINS(question, "Waiting");
        QVERIFY(window.isVisible() && !QApplication::activeModalWidget());
    }

    void tabGoesThroughTheWindowAsItIsLaidOut()
    {
        const Folder folder;
        Window window;
        window.open(folder.write("t.csv", numberedRows(20)));
        auto &change = find<QToolButton>(window, "Change how the file is read");
        find<QTabBar>(window, "Pages").setFocus();
        QTest::keyClick(window.focusWidget(), Qt::Key_Tab);
        QCOMPARE(window.focusWidget()->property("text"), "Follow");
        QTest::keyClick(window.focusWidget(), Qt::Key_Tab);
        QCOMPARE(window.focusWidget(), &change);
        QTest::keyClick(window.focusWidget(), Qt::Key_Return);
        QVERIFY(change.isChecked());
        QTest::keyClick(window.focusWidget(), Qt::Key_Tab);
        QCOMPARE(window.focusWidget()->accessibleName(), "Delimiter");
        QTest::keyClick(window.focusWidget(), Qt::Key_Backtab);
        QCOMPARE(window.focusWidget(), &change);
    }

    void shufflesToTheSameBytesAsTheRecipe()
    {
        const Folder folder;
        const QString path = folder.write("t.csv", numberedRows(2000));
        Window window;
        window.open(path);
        click(window, "Shuffle…");
        auto &dialog = find<ExportDialog>(window);
        type(find<QLineEdit>(dialog, "Seed"), "7");
        click(dialog, "Shuffle");
        TRY_SEE(window, "Wrote 2,000 rows to t-shuffled.csv. The seed was 7.");

        Job job;
        runRecipe(shuffleRecipe({{path}}, 7, {folder.filePath("expected.csv")}), job);
        QCOMPARE(contentOf(folder.filePath("t-shuffled.csv")),
                 contentOf(folder.filePath("expected.csv")));
        click(window, "Report");
        TRY_SEE(find<ShuffleReportView>(window), "2,000");
    }

    void exportsInAnotherFormatAndOpensTheResult()
    {
        const Folder folder;
        Window window;
        window.open(folder.write("t.csv", numberedRows(3)));
        window.press("Ctrl+E");
        auto &dialog = find<ExportDialog>(window);
        choose(find<QComboBox>(dialog, "Format"), "Tab");
        choose(find<QComboBox>(dialog, "Compression"), "gzip");
        click(dialog, "Export");
        click(window, "Open");
        TRY_SEE(window, "tab delimiter");
        QTRY_COMPARE(shownRow(window, 2), "2,4");
        QVERIFY(contentOf(folder.filePath("t.tsv.gz")).startsWith("\x1f\x8b"));
    }

    void neverReplacesItsInput()
    {
        const Folder folder;
        const QString path = folder.write("t.csv", "a;b\n1;2\n");
        Window window;
        window.open(path);
        window.exportTo(path);
        TRY_SEE(window, "Nothing was written.");
        QCOMPARE(contentOf(path), "a;b\n1;2\n");
    }

    void closingAsksDuringAJobAndCancelLeavesNothing()
    {
        const Folder folder;
        Window window;
        Dataset &dataset = window.openEndless();
        window.exportTo(folder.filePath("out.csv.zst"));
        dataset.stopScan();
        TRY_SEE(window, "Writing");
        answerNextDialog([](QWidget &question) { click(question, "Keep Working"); });
        QVERIFY(!window.close());

        QTRY_COMPARE(dataset.state(), ScanState::Stopped);
        click(window, "Cancel");
        QTRY_VERIFY(window.workspace().jobs().jobs().isEmpty());
        QCOMPARE(folder.entries(), QStringList());
        QVERIFY(window.close());
    }

    void remembersItsLayout()
    {
        const Folder folder;
        for (const bool shownAtStart : {true, false}) {
            Window window;
            window.open(folder.write("t.csv", numberedRows(3)));
            QWidget *panel = window.findChild<QWidget *>("recipe");
            QCOMPARE(panel->isVisible(), shownAtStart);
            window.press("Alt+V");
            chooseFromMenu("Recipe");
            QVERIFY(window.close());
        }
    }
};

RIFFLE_TEST(JobsTest)

} // namespace riffle::test

#include "jobs_test.moc"
