#include "support/packing.h"
#include "widgets/parts/column_checklist.h"
#include "widgets/sql/sql_editor.h"
#include "widgets/sql/table_list.h"
#include "widgets/window/shown_table.h"

#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTextBlock>

using namespace riffle;
using namespace riffle::test;

class SqlPageTest : public QObject
{
    Q_OBJECT

    Folder m_folder;

    QString database() const { return m_folder.filePath("shop.sqlite"); }

    static void runQuery(Window &window, const QString &sql)
    {
        auto &editor = find<SqlEditor>(window);
        editor.selectAll();
        QTest::keyClicks(&editor, sql);
        QTest::keyClick(&editor, Qt::Key_Return, Qt::ControlModifier);
    }

private slots:
    void initTestCase()
    {
        outputOf({"sqlite3", database(),
                  "CREATE TABLE items(id INTEGER, \"unit price\" REAL); CREATE TABLE sales(n);"
                  "INSERT INTO items VALUES (1, 2.5), (2, 4.5)"});
    }

    void oneClickImportsAnOpenFile()
    {
        Window window;
        window.open(m_folder.write("numbers.csv", numberedRows(3000)));
        showPage(window, "SQL");
        QTRY_COMPARE(find<ColumnChecklist>(window, "Columns to index").columns(),
                     QStringList("id"));
        click(window, "Import and Query");
        runQuery(window,
                 "SELECT count(*), sum(twice) FROM numbers INDEXED BY numbers_by_id WHERE id >= 0");
        QTRY_COMPARE(shownRow(window, 0), "3000,8997000");
        QVERIFY(QFile::exists(m_folder.filePath("numbers.sqlite")));
    }

    void aDatabaseOpensOnItsTables()
    {
        Window window;
        window.open(database());
        QTRY_COMPARE(shownRow(window, 1), "2,4.5");
        auto &editor = find<SqlEditor>(window);
        QCOMPARE(editor.document()->firstBlock().layout()->formats().front().length,
                 int(strlen("SELECT")));

        auto &tables = find<TableList>(window);
        editor.clear();
        tables.setCurrentItem(tables.topLevelItem(0)->child(1));
        QTest::keyClick(&tables, Qt::Key_Return);
        QCOMPARE(editor.toPlainText(), "\"unit price\"");
    }

    void showsAnErrorAtItsPosition()
    {
        Window window;
        window.open(database());
        runQuery(window, "SELECT id, prize FROM items");
        TRY_SEE(window, "No such column: prize");
        QCOMPARE(find<SqlEditor>(window).extraSelections().front().cursor.selectedText(), "prize");
    }

    void cancelsAnEndlessQuery()
    {
        Window window;
        window.open(database());
        runQuery(
            window,
            "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT count(*) FROM c");
        TRY_SEE(window, "Running");
        click(window, "Cancel");
        TRY_SEE(window, "Cancelled after 0 rows");
    }

    void aQueryBecomesADatasetAndIsRemembered()
    {
        const QString sql = "SELECT id * 10 AS tens FROM items";
        Window window;
        window.open(database());
        runQuery(window, sql);
        TRY_SEE(window, "2 rows × 1 column");
        runQuery(window, "SELECT 7");
        QTRY_COMPARE(shownRow(window, 0), "7");

        find<SqlEditor>(window).parentWidget()->findChild<QMenu *>()->popup({});
        chooseFromMenu(sql);
        click(window, "Run");
        TRY_SEE(window, "2 rows × 1 column");
        click(window, "Open as Dataset");
        QCOMPARE(window.settled().spec().options.query, sql);
        QTRY_COMPARE(shownRow(window, 1), "20");
        QVERIFY(window.open(database()).spec().options.query.isEmpty());
    }

    void joinsTheBikeSharingTablesInChunks()
    {
        REQUIRE_REAL_DATA();
        Window window;
        window.open({.spec = {{realData("uci/Bike-Sharing-Dataset.zip")}, {.member = "hour.csv"}}});
        showPage(window, "SQL");
        type(find<QLineEdit>(window, "Database"), m_folder.filePath("bikes.sqlite"));
        click(window, "All 2 tables in Bike-Sharing-Dataset.zip");
        click(window, "Import and Query");
        runQuery(window, "SELECT H.*, D.cnt AS day_cnt FROM hour AS H INNER JOIN day AS D ON "
                         "H.dteday = D.dteday");
        TRY_SEE(window, "Chunk 1 of 7\n");
        QCOMPARE(find<TableView>(window).table().tableRows(), 6 * 2500U + 2379);
        QCOMPARE(find<TableView>(window).table().columnCount(), 18);
    }
};

RIFFLE_TEST(SqlPageTest)
#include "sql_page_test.moc"
