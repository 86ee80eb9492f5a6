#include "widgets/driver.h"
#include "widgets/jobs/job_strip.h"
#include "widgets/window/shown_table.h"
#include "workspace/recipe/recipe_model.h"

#include <QDialog>
#include <QLineEdit>
#include <QSettings>

#include <csignal>
#include <linux/capability.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace riffle::test {

/// A folder that this thread, and those that it starts, cannot write to, even as root.
class ReadOnlyFolder : public Folder
{
public:
    ReadOnlyFolder()
    {
        QFile::setPermissions(path(), QFile::ReadOwner | QFile::ExeOwner);
        syscall(SYS_capget, &m_header, m_before.data());
        auto fewer = m_before;
        fewer[0].effective &= ~(1U << CAP_DAC_OVERRIDE);
        syscall(SYS_capset, &m_header, fewer.data());
    }

    ~ReadOnlyFolder()
    {
        syscall(SYS_capset, &m_header, m_before.data());
        QFile::setPermissions(path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

private:
    __user_cap_header_struct m_header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> m_before{};
};

/// After each way in which a job can fail, the message is clear and the window goes on working.
class FailuresTest : public QObject
{
    Q_OBJECT

    static void verifyThatItStillExports(Window &window, const QByteArray &expected)
    {
        const Folder elsewhere;
        window.exportTo(elsewhere.filePath("again.csv"));
        TRY_SEE(window, "rows to again.csv");
        QCOMPARE(contentOf(elsewhere.filePath("again.csv")), expected);
    }

    static QByteArray classedRows(int rows)
    {
        QByteArray text = "size,kind\n";
        for (int row = 0; row < rows; ++row)
            text += QByteArray::number(row * 7 % 1000) + (row % 3 == 0 ? ",a\n" : ",b\n");
        return text;
    }

    const QByteArray m_rows = classedRows(20'000);

private slots:
    void init() { QSettings().clear(); }

    void aReadOnlyFolder_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("button");
        QTest::addColumn<QString>("name");
        QTest::newRow("export") << "Ctrl+E"
                                << "Export"
                                << "out.csv";
        QTest::newRow("shuffle") << "Ctrl+R"
                                 << "Shuffle"
                                 << "out.csv";
        QTest::newRow("training") << "Ctrl+T"
                                  << "Export"
                                  << "out";
    }

    void aReadOnlyFolder()
    {
        QFETCH(QString, keys);
        QFETCH(QString, button);
        QFETCH(QString, name);
        const Folder folder;
        Window window;
        window.open(folder.write("t.csv", m_rows));
        const ReadOnlyFolder locked;
        window.press(keys);
        auto &dialog = find<QDialog>(window);
        type(find<QLineEdit>(dialog, "Output path"), locked.filePath(name));
        click(dialog, button);
        TRY_SEE(window, "Nothing was written.");
        VERIFY_CONTAINS(visibleText(window), locked.path());
        VERIFY_CONTAINS(visibleText(window), "Permission denied");
        QCOMPARE(locked.entries(), QStringList());
        verifyThatItStillExports(window, m_rows);
    }

    void aRecipeThatCannotBeSavedKeepsItsTab()
    {
        const Folder folder;
        Window window;
        RecipeModel &recipe = window.open(folder.write("t.csv", m_rows)).recipe();
        recipe.add({"shuffle"});
        answerFileDialog(folder.filePath("steps.json"));
        window.press("Ctrl+S");
        QTRY_VERIFY(!recipe.isUnsaved());

        QVERIFY(QFile::remove(folder.filePath("steps.json"))
                && QDir(folder.path()).mkdir("steps.json"));
        recipe.add({"split"});
        answerNextDialog([](QWidget &question) { click(question, "Save"); });
        window.press("Ctrl+W");
        TRY_SEE(window, folder.filePath("steps.json"));
        QCOMPARE(window.workspace().datasets().size(), 1);
        QVERIFY(recipe.isUnsaved());
    }

    void aFullDisk()
    {
        const Folder folder;
        QVERIFY(QFile::link("/dev/full", folder.filePath("out.csv")));
        Window window;
        window.open(folder.write("t.csv", m_rows));
        window.exportTo(folder.filePath("out.csv"));
        TRY_SEE(window, "No space left on device");
        verifyThatItStillExports(window, m_rows);
    }

    void roomThatEndsHalfwayLeavesTheOldFile()
    {
        const Folder folder;
        const QString old = folder.write("out.csv", "old\n");
        Window window;
        window.open(folder.write("t.csv", m_rows));
        {
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const rlimit tight{rlim_t(m_rows.size() / 2), usual.rlim_max};
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &tight);
            const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
            window.exportTo(old);
            TRY_SEE(window, "Nothing was written.");
        }
        VERIFY_CONTAINS(visibleText(window), old);
        QCOMPARE(contentOf(old), "old\n");
        QCOMPARE(folder.entries(), QStringList({"out.csv", "t.csv"}));
        verifyThatItStillExports(window, m_rows);
    }

    void aDeletedInputServesUntilItIsReloaded()
    {
        const Folder folder;
        const QString path = folder.write("t.csv", m_rows);
        Window window;
        window.open(path);
        QVERIFY(QFile::remove(path));
        verifyThatItStillExports(window, m_rows);

        window.press("F5");
        TRY_SEE(window, "No such file");
        folder.write("t.csv", classedRows(3));
        click(window, "Reload");
        TRY_SEE(window, "3 rows × 2 columns");
    }

    void anInputThatIsRewritten_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cause");
        QTest::newRow("truncated") << classedRows(10) << "became shorter";
        QTest::newRow("replaced") << classedRows(30'000).replace("size", "mass") << "was changed";
    }

    void anInputThatIsRewritten()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, cause);
        const Folder folder;
        Window window;
        Dataset &dataset = window.open(folder.write("t.csv", m_rows));
        QTRY_COMPARE(shownRow(window, 2), "14,b");
        folder.write("t.csv", content);
        window.exportTo(folder.filePath("out.csv"));
        TRY_SEE(window, "Nothing was written.");
        VERIFY_CONTAINS(visibleText(window), cause);
        QCOMPARE(folder.entries(), QStringList("t.csv"));

        click(window, "Reload");
        window.settled();
        QCOMPARE(dataset.rows(), std::uint64_t(content.count('\n') - 1));
        verifyThatItStillExports(window, content);
    }

    void aCancelledJobSaysSo()
    {
        const Folder folder;
        Window window;
        Dataset &endless = window.openEndless();
        window.exportTo(folder.filePath("out.csv.zst"));
        endless.stopScan();
        QTRY_COMPARE(endless.state(), ScanState::Stopped);
        for (int panel = 0; panel < 4 && !find<JobStrip>(window).isAncestorOf(window.focusWidget());
             ++panel)
            window.press("F6");
        QTest::keyClick(window.focusWidget(), Qt::Key_Space);
        TRY_SEE(window, "was cancelled. Nothing was written.");
        QCOMPARE(folder.entries(), QStringList());

        window.open(folder.write("t.csv", m_rows));
        verifyThatItStillExports(window, m_rows);
    }
};

RIFFLE_TEST(FailuresTest)

} // namespace riffle::test

#include "failures_test.moc"
