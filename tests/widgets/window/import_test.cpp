#include "shown_table.h"
#include "support/python.h"
#include "widgets/import/column_dialog.h"
#include "widgets/table/column_header.h"

#include <QComboBox>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSettings>
#include <QTreeWidget>

namespace riffle::test {

class ImportTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { QSettings().clear(); }

    void changesTakeEffectAtOnceAndAreRemembered()
    {
        const Folder folder;
        const QString path = folder.write("t.csv", "a;b\n1;2\n3;4\n");
        {
            Window window;
            window.open(path);
            TRY_SEE(window, "semicolon delimiter  ·  header row");
            click(window, "Change");
            choose(find<QComboBox>(window, "Header"), "none");
            QTRY_COMPARE(shownRow(window, 0), "a,b");
        }
        Window window;
        click(window, "t.csv");
        QCOMPARE(window.settled().rows(), 3U);
        click(window, "Detect everything again");
        QTRY_COMPARE(shownRow(window, 0), "1,2");
    }

    void overridesAColumnsNameTypeAndMissingMarks()
    {
        const Folder folder;
        Window window;
        const Dataset &dataset = window.open(folder.write("t.csv", "a,b\n1,2\n-9,4\n"));
        window.press("Ctrl+M");
        chooseFromMenu("Name, Type");
        auto &dialog = find<ColumnDialog>(window);
        type(find<QLineEdit>(dialog, "Name"), "age");
        choose(find<QComboBox>(dialog, "Type"), "real");
        type(find<QLineEdit>(dialog, "Missing marks"), "-9; -99");
        click(dialog, "OK");
        QTRY_COMPARE(shownRow(window, 1), "missing,4");
        QCOMPARE(dataset.schema()->fields[0].name, "age");
        QCOMPARE(dataset.schema()->fields[0].type, Type::Real);
    }

    void aBadRowStopsTheScanAndOneClickSetsItAside()
    {
        const Folder folder;
        Window window;
        const Dataset &dataset = window.open(
            folder.write("t.csv", numberedRows(500).replace("\n3,6\n", "\n3,6,<b>x</b>\n")));
        QCOMPARE(dataset.state(), ScanState::Failed);
        TRY_SEE(window, dataset.error()->message());
        QCOMPARE(dataset.error()->place().line, 5U);
        QTRY_COMPARE(shownRow(window, 3), "4,8");

        click(window, dataset.error()->fixes().last().label);
        TRY_SEE(window, "499 rows × 2 columns");
        click(window, "List Them");
        const auto &list = find<QTreeWidget>(window, "Rows Set Aside");
        QTRY_COMPARE(list.topLevelItemCount(), 1);
        QCOMPARE(list.topLevelItem(0)->text(2), "3,6,<b>x</b>");
        answerFileDialog(folder.filePath("bad.txt"));
        click(window, "Save All…");
        QTRY_VERIFY(QFile::exists(folder.filePath("bad.txt")));
        QVERIFY(contentOf(folder.filePath("bad.txt")).endsWith("5\t3,6,<b>x</b>\n"));
    }

    void aFileThatIsNotThereSaysSo()
    {
        const Folder folder;
        Window window;
        const Dataset &dataset = window.open(folder.filePath("absent.csv"));
        QVERIFY(dataset.error());
        TRY_SEE(window, dataset.error()->cause());
    }

    void showsAnArchivesDocumentationAndExtractsIt()
    {
        const Folder folder;
        const Folder target;
        folder.write("set/data/t.csv", numberedRows(3));
        folder.write("set/README.txt", "Read this <b>first</b>, please.\n");
        QCOMPARE(QProcess::execute("tar",
                                   {"czf", folder.filePath("set.tgz"), "-C", folder.path(), "set"}),
                 0);
        Window window;
        QCOMPARE(window.open(folder.filePath("set.tgz")).rows(), 3U);
        showPage(window, "Contents");
        QTRY_COMPARE(find<QPlainTextEdit>(window).toPlainText(),
                     "Read this <b>first</b>, please.\n");
        answerFileDialog(target.path());
        click(window, "Extract All…");
        TRY_SEE(window, "Extracted 2 files");
        QCOMPARE(contentOf(target.filePath("set/data/t.csv")), numberedRows(3));
    }

    void droppedFilesAreOneTable()
    {
        const Folder folder;
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(folder.write("a.csv", "x,y\n1,2\n")),
                         QUrl::fromLocalFile(folder.write("b.csv", "y,x\n4,3\n"))});
        Window window;
        QDragEnterEvent enter({600, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop({600, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &enter);
        QApplication::sendEvent(&window, &drop);
        QTRY_COMPARE(shownRow(window, 1), "3,4");
        click(window, "Column of file names");
        QTRY_VERIFY(shownRow(window, 1).contains("b.csv"));
    }

    void filesThatAreNoOneTableOpenSeparately()
    {
        const Folder folder;
        Window window;
        window.open(
            {.spec = {{folder.write("a.csv", "x,y\n1,2\n"), folder.filePath("absent.csv")}}});
        click(window, "Open Separately");
        QCOMPARE(window.workspace().datasets().size(), 2);
        QTRY_COMPARE(window.workspace().datasets().front()->rows(), 1U);
    }

    void aSheetIsNotTakenForText()
    {
        const Folder folder;
        runPython(folder.path(), "import xlsxwriter\n"
                                 "with xlsxwriter.Workbook('b.xlsx') as book:\n"
                                 "    book.add_worksheet().write_column(0, 0, ['n', 1, 2])");
        Window window;
        window.open(folder.filePath("b.xlsx"));
        TRY_SEE(window, "Excel workbook  ·  header row");
        click(window, "Change");
        TRY_SEE(window, "Lines to skip");
        QVERIFY(!visibleText(window).contains(u"Delimiter"));
        QVERIFY(!visibleText(window).contains(u"Follow"));
    }

    void followsAFileAsItGrows()
    {
        const Folder folder;
        QFile file(folder.write("log.csv", numberedRows(5)));
        Window window;
        window.open(file.fileName());
        click(window, "Follow");
        TRY_SEE(window, "5 rows so far");
        QTRY_COMPARE(shownRow(window, 4), "4,8");
        QVERIFY(file.open(QIODevice::Append | QIODevice::Unbuffered));
        file.write("50,100\n");
        QTRY_COMPARE(shownRow(window, 5), "50,100");
        click(window, "Follow");
        TRY_SEE(window, "6 rows × 2 columns");
    }
};

RIFFLE_TEST(ImportTest)

} // namespace riffle::test

#include "import_test.moc"
