#include "shown_table.h"
#include "support/tables.h"
#include "widgets/table/row_details.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QLineEdit>
#include <QScrollBar>
#include <QSettings>
#include <QSpinBox>

namespace riffle::test {

class TableTest : public QObject
{
    Q_OBJECT

    /// Cell (r, c) holds r + c. Its scan is cancelled, since it would take minutes.
    static TableView &openMade(Window &window, std::uint64_t rows, std::size_t columns)
    {
        Schema schema;
        for (std::size_t column = 0; column < columns; ++column)
            schema.fields.push_back({QStringLiteral("c%1").arg(column), Type::Integer});
        const auto makeRow = [columns](std::uint64_t row, StoredBatch &batch) {
            for (std::size_t column = 0; column < columns; ++column)
                batch.column(column).appendInteger(std::int64_t(row + column));
        };
        auto source = std::make_shared<MadeSource>(schema, rows, makeRow, 20);
        Dataset *dataset = window.workspace().open({.opener = [source](Job &) { return source; }});
        connect(dataset, &Dataset::stateChanged, dataset, &Dataset::stopScan);
        window.settled();
        return find<TableView>(window);
    }

    static void goToRow(Window &window, const QString &number)
    {
        window.press("Ctrl+G");
        type(*window.focusWidget(), number);
        QTest::keyClick(window.focusWidget(), Qt::Key_Return);
    }

private slots:
    void init() { QSettings().clear(); }

    void modelKeepsQtsRulesThroughLoadingAndReopening()
    {
        const Folder folder;
        Dataset dataset({.spec = {{folder.write("t.csv", numberedRows(150'000))}}});
        TableModel model(dataset);
        const QAbstractItemModelTester tester(&model);
        QTRY_COMPARE(model.tableRows(), 150'000U);
        QCOMPARE(model.rowCount(), TableModel::windowRows);
        model.centreWindowOn(149'999);
        QTRY_COMPARE(model.index(model.rowCount() - 1, 1).data().toString(), "299998");

        dataset.reopen({.header = false});
        QTRY_COMPARE(model.tableRows(), 150'001U);
        QTRY_COMPARE(model.index(0, 1).data().toString(), "twice");
    }

    void reachesTheLastRow_data()
    {
        QTest::addColumn<qulonglong>("rows");
        QTest::newRow("100 million") << 100'000'000ULL;
        QTest::newRow("3 billion") << 3'000'000'000ULL;
    }
    void reachesTheLastRow()
    {
        QFETCH(qulonglong, rows);
        Window window;
        TableView &view = openMade(window, rows, 1);
        QTest::keyClick(&view, Qt::Key_End, Qt::ControlModifier);
        QCOMPARE(view.place().row, rows - 1);
        QTRY_COMPARE(shownRow(window, rows - 1), QString::number(rows - 1));
        QVERIFY(view.viewport()->rect().contains(view.visualRect(view.currentIndex())));
        QTRY_VERIFY(view.columnWidth(0) >= view.fontMetrics().horizontalAdvance("99999999") + 8);

        QTest::keyClick(&view.rowBar(), Qt::Key_Home);
        QCOMPARE(view.topRow(), 0U);
        view.rowBar().setSliderPosition(view.rowBar().maximum() / 2);
        QVERIFY(qAbs(qint64(view.topRow() - rows / 2)) < 30);
        QTest::keyClick(&view.rowBar(), Qt::Key_End);
        QVERIFY(rows - view.topRow() < 30);

        goToRow(window, "76,543,210");
        QCOMPARE(view.topRow(), 76'543'209U);
        QTRY_COMPARE(shownRow(window, 76'543'209), "76543209");
    }

    void keysCrossTheEdgeOfTheModelsWindowRowByRow()
    {
        Window window;
        TableView &view = openMade(window, 1'000'000, 1);
        goToRow(window, "98951");
        for (std::uint64_t row = 98'951; row < 99'100; ++row) {
            QTest::keyClick(&view, Qt::Key_Down);
            QCOMPARE(view.place().row, row);
        }
        QVERIFY(view.table().windowStart() > 0);
        QCOMPARE(view.selectedBlock()->firstRow, 99'099U);
    }

    void reachesTheLastOfThousandsOfColumns()
    {
        Window window;
        TableView &view = openMade(window, 40, 5000);
        goToRow(window, "3");
        QTest::keyClick(&view, Qt::Key_End);
        QTRY_COMPARE(view.currentIndex().data().toString(), "5001");
    }

    void stepsByChunks()
    {
        Window window;
        const TableView &view = openMade(window, 1050, 1);
        type(find<QSpinBox>(window, "Rows in a chunk"), "500");
        click(window, "Next chunk");
        QCOMPARE(view.topRow(), 500U);
        click(window, "Next chunk");
        TRY_SEE(window, "Chunk 3 of 3");
        click(window, "Previous chunk");
        QCOMPARE(view.topRow(), 500U);
    }

    void copiesWholeCellsAsSpreadsheetsPasteThem()
    {
        const Folder folder;
        const QByteArray longText(1000, 'x');
        Window window;
        window.open(folder.write("t.csv", "n,note\n007,\"a\tb\"\n?," + longText + "\n"));
        QTRY_COMPARE(shownRow(window, 0), "007,a\tb");
        QVERIFY(shownRow(window, 1).startsWith("missing,"));
        QTest::keyClick(&find<TableView>(window), Qt::Key_A, Qt::ControlModifier);
        window.press("Ctrl+C");
        QTRY_COMPARE(QApplication::clipboard()->text(), "007\t\"a\tb\"\n\t" + longText);
        window.press("Ctrl+Shift+C");
        QTRY_VERIFY(QApplication::clipboard()->text().startsWith("n\tnote\n007"));
    }

    void findsTextAnywhereInBothDirections()
    {
        const Folder folder;
        QByteArray text = numberedRows(120'000);
        text.replace("\n7,14\n", "\n7,a NEEDLE\n").replace("\n110000,", "\nneedles,");
        Window window;
        window.open(folder.write("t.csv", text));
        const TableView &view = find<TableView>(window);
        window.press("Ctrl+F");
        auto &field = find<QLineEdit>(window, "Text to find");
        type(field, "Needle");
        for (const CellPlace expected : {CellPlace{7, 1}, {110'000, 0}, {7, 1}}) {
            QTest::keyClick(&field, Qt::Key_Return);
            QTRY_VERIFY(view.place() == expected);
        }
        for (const CellPlace expected : {CellPlace{110'000, 0}, {7, 1}}) {
            QTest::keyClick(&field, Qt::Key_Return, Qt::ShiftModifier);
            QTRY_VERIFY(view.place() == expected);
        }
        type(field, "haystack");
        QTest::keyClick(&field, Qt::Key_Return);
        TRY_SEE(window, "Not found");
    }

    void showsOneRowAsNamesAndValues()
    {
        const Folder folder;
        Window window;
        window.open(folder.write("t.csv", numberedRows(100)));
        goToRow(window, "42");
        window.press("Ctrl+I");
        const auto &details = find<RowDetails>(window);
        QTRY_COMPARE(details.topLevelItemCount(), 2);
        QCOMPARE(details.topLevelItem(1)->text(0), "twice");
        QCOMPARE(details.topLevelItem(1)->text(1), "82");
    }

    void opensHourInsideItsZip()
    {
        REQUIRE_REAL_DATA();
        Window window;
        window.open(realData("uci/Bike-Sharing-Dataset.zip"));
        auto &tree = find<QTreeWidget>(window, "Members");
        tree.setCurrentItem(tree.findItems("hour.csv", Qt::MatchRecursive).value(0));
        click(window, "Open Table");
        TRY_SEE(window, "17,379 rows × 17 columns");
        QCOMPARE(window.workspace().datasets().size(), 1);
        QTest::keyClick(&find<TableView>(window), Qt::Key_End, Qt::ControlModifier);
        QTRY_COMPARE(shownRow(window, 17'378),
                     "17379,2012-12-31,1,1,12,23,0,1,1,1,0.26,0.2727,0.65,0.1343,12,37,49");
    }
};

RIFFLE_TEST(TableTest)

} // namespace riffle::test

#include "table_test.moc"
