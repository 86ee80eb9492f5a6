#include "formats/sqlite/connection.h"
#include "formats/sqlite/database_folder.h"

using namespace riffle;
using namespace riffle::test;

class SqliteReadingTest : public QObject
{
    Q_OBJECT

    const QString m_counting = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c%1) ";
    const QString m_upTo30000 = m_counting.arg(" WHERE n < 30000");

private slots:
    void typesComeFromTheValues_data()
    {
        QTest::addColumn<QString>("declared");
        QTest::addColumn<QString>("values");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QStringList>("cells");
        const auto row = [](const char *name, const char *declared, const char *values,
                            const char *type, const QStringList &cells) {
            QTest::newRow(name) << declared << values << type << cells;
        };
        row("off their declared type", "INTEGER", "(4), (''), (2.5), ('n/a'), (NULL)", "text",
            {"4", "", "2.5", "n/a", none});
        row("every digit", "", "(1), (0.1 + 0.2)", "real", {"1.0", "0.30000000000000004"});
        row("too large for a real", "", "(9007199254740993), (0.5)", "text",
            {"9007199254740993", "0.5"});
        row("codes", "TEXT", "('007')", "text", {"007"});
        row("booleans", "BOOLEAN", "(1), (0)", "boolean", {"true", "false"});
        row("dates", "TEXT", "('2024-02-29'), (NULL)", "date", {"2024-02-29", none});
        row("no such day", "DATE", "('2023-02-29')", "text", {"2023-02-29"});
        row("times", "", "('2024-02-29 01:02:03'), ('2024-03-01')", "datetime",
            {"2024-02-29T01:02:03", "2024-03-01T00:00:00"});
        row("binary", "BLOB", "(x'00ff'), (CAST(x'e9' AS TEXT))", "text", {"00ff", "e9"});
        row("no values", "REAL", "(NULL)", "real", {none});
    }
    void typesComeFromTheValues()
    {
        QFETCH(QString, declared);
        QFETCH(QString, values);
        QFETCH(QString, type);
        QFETCH(QStringList, cells);
        const DatabaseFolder folder;
        folder.shell("CREATE TABLE t(n " + declared + "); INSERT INTO t VALUES " + values);
        const auto table = folder.open();
        Rows rows;
        for (const QString &cell : cells)
            rows << QStringList{cell};
        QCOMPARE(rowsOf(*table), rows);
        QCOMPARE(columnsOf(*table), {"n:" + type});
    }

    void readsEveryKindOfTableFromAnyRow_data()
    {
        QTest::addColumn<QString>("create");
        QTest::newRow("plain") << "CREATE TABLE t(n, v)";
        QTest::newRow("a column called rowid") << "CREATE TABLE t(n, rowid)";
        QTest::newRow("without row ids") << "CREATE TABLE t(n PRIMARY KEY, v) WITHOUT ROWID";
        QTest::newRow("write-ahead log") << "PRAGMA journal_mode = WAL; CREATE TABLE t(n, v)";
    }
    void readsEveryKindOfTableFromAnyRow()
    {
        QFETCH(QString, create);
        const DatabaseFolder folder;
        folder.shell(create + ";" + m_upTo30000
                     + "INSERT INTO t SELECT n, iif(n < 30000, 3, 3.75) FROM c");
        const auto table = folder.open();
        Job job;
        for (const std::int64_t first : {20'000, 255, 29'990})
            QCOMPARE(fetchRows(*table, job, std::uint64_t(first), 2, Cells::Values)
                         ->column(0)
                         .integers[1],
                     first + 2);
        const Rows rows = rowsOf(*table);
        QCOMPARE(rows.size(), 30'000);
        QCOMPARE(rows.front(), QStringList({"1", "3.0"}));
        QCOMPARE(rows.back(), QStringList({"30000", "3.75"}));
    }

    void aTableReadsAsItsQueryDoes_data()
    {
        QTest::addColumn<QString>("create");
        for (const int width : {99, 100, 101, 2000}) {
            QStringList names;
            for (int column = 2; column < width; ++column)
                names << QStringLiteral("c%1 DEFAULT %1").arg(column);
            QTest::addRow("%d columns", width) << "CREATE TABLE t(n, v, " + names.join(u',') + ')';
        }
        QTest::newRow("odd names") << R"(CREATE TABLE t(n, v, "" DEFAULT 1, "a""b" DEFAULT 2,
            "%1" DEFAULT 3, "true" DEFAULT 4, "ü" DEFAULT 5, t DEFAULT 6))";
        QTest::newRow("whole reals") << "CREATE TABLE t(n REAL, v, half REAL AS (n / 2))";
        QTest::newRow("an index that holds all")
            << "CREATE TABLE t(n, v); CREATE INDEX i ON t(v, n)";
    }
    void aTableReadsAsItsQueryDoes()
    {
        QFETCH(QString, create);
        const DatabaseFolder folder;
        folder.shell(create + ";" + m_upTo30000
                     + "INSERT INTO t(n, v) SELECT n, -n FROM c LIMIT 300");
        const Rows expected = rowsOf(*folder.open({.query = "SELECT * FROM t ORDER BY rowid"}));
        QCOMPARE(expected.size(), 300);
        QVERIFY(rowsOf(*folder.open()) == expected);
    }

    void aLongTableIsReadInOrderThroughGapsAndLongRows()
    {
        const DatabaseFolder folder;
        folder.shell(
            "CREATE TABLE t(n INTEGER PRIMARY KEY, v);" + m_upTo30000
            + "INSERT INTO t SELECT n - 100, printf('%.*c', iif(n / 1000 = 25, 2000, 200), "
              "'x') FROM c WHERE n % 7 AND n NOT BETWEEN 20000 AND 24000");
        const Rows expected = rowsOf(*folder.open({.query = "SELECT * FROM t"}));
        QVERIFY(expected.size() > 20'000);
        for (const std::size_t threads : {1, 3}) {
            const auto table = folder.open();
            QVERIFY(rowsOf(*table, Cells::Values, threads) == expected);
            QVERIFY(rowsOf(*table, Cells::Values, threads) == expected);
        }
    }

    void choosesATableOrAView()
    {
        const DatabaseFolder folder;
        folder.shell(
            "CREATE TABLE \"a\"\"b\"(n); INSERT INTO \"a\"\"b\" VALUES (1); CREATE TABLE empty(n);"
            "CREATE VIEW v AS SELECT n + 1 AS m FROM \"a\"\"b\"; CREATE VIEW broken AS SELECT * "
            "FROM gone");
        QVERIFY_THROWS_EXCEPTION(SeveralTables, folder.open());
        QCOMPARE(rowsOf(*folder.open({.member = "a\"b"})), Rows{{"1"}});
        QCOMPARE(rowsOf(*folder.open({.member = "V"})), Rows{{"2"}});
        QCOMPARE(rowsOf(*folder.open({.member = "empty"})), {});
        VERIFY_CONTAINS(messageFrom([&] { folder.open({.member = "broken"}); }), "gone");
        VERIFY_CONTAINS(messageFrom([&] { folder.open({.member = "x"}); }), "no table “x”");

        Job job;
        const QString zip =
            folder.write("db.zip", zipped({{"in.db", contentOf(folder.database())}}));
        QCOMPARE(rowsOf(*openSource({{zip}, {.member = "in.db/v"}}, job)), Rows{{"2"}});
    }

    void aChangeDuringReadingIsAnError()
    {
        const DatabaseFolder folder;
        folder.shell("CREATE TABLE t(n); INSERT INTO t VALUES (1)");
        const auto table = folder.open();
        folder.shell("CREATE TABLE more(n); INSERT INTO t VALUES (2)");
        VERIFY_CONTAINS(messageFrom([&] { rowsOf(*table); }), "has changed");
    }

    void aDatabaseCannotBeFollowed()
    {
        const DatabaseFolder folder;
        folder.shell("CREATE TABLE t(n)");
        VERIFY_CONTAINS(messageFrom([&] { folder.open({.follow = true}); }), "cannot be followed");
    }

    void aQueryRunsOnce()
    {
        const DatabaseFolder folder;
        folder.shell("CREATE TABLE t(n)");
        const auto query =
            folder.open({.query = m_upTo30000 + "SELECT random() AS r, n AS r FROM c; -- end"});
        QCOMPARE(columnsOf(*query), QStringList({"r:integer", "r_2:integer"}));
        const Rows rows = rowsOf(*query);
        QCOMPARE(rows.size(), 30'000);
        QCOMPARE(rowsOf(*query, Cells::Texts, 1), rows);
    }

    void anEndlessQueryCanBeCancelledAndReadOn()
    {
        const DatabaseFolder folder;
        folder.shell("CREATE TABLE t(n)");
        const auto query =
            folder.open({.query = m_counting.arg("") + "SELECT n FROM c WHERE n <= 1000"});
        Job job(1);
        const auto cancelAtSecond = [&](const Batch &batch, std::size_t) {
            if (batch.firstRow > 0)
                job.cancel();
            return Commit();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, query->scan(job, {}, cancelAtSecond));
        Job another;
        QCOMPARE(fetchRows(*query, another, 700, 1, Cells::Values)->column(0).integers[0], 701);
    }

    void refusesBadSql_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("message");
        QTest::newRow("syntax") << "SELECT 'é',\n  FROM t"
                                << "line 2, character 3";
        QTest::newRow("misspelt column") << "SELECT \"nn\" FROM t"
                                         << "character 8: No such column: nn";
        QTest::newRow("misspelt table") << "SELECT n FROM tt"
                                        << "character 15: No such table";
        QTest::newRow("two statements") << "SELECT 1; SELECT 2"
                                        << "character 11: A second statement";
        QTest::newRow("only a comment") << "-- nothing"
                                        << "no statement";
        QTest::newRow("fails as it runs") << "SELECT abs(-9223372036854775808)"
                                          << "overflow";
        for (const char *sql : {"DELETE FROM t RETURNING n", "VACUUM INTO 'FOLDER/copy'",
                                "ATTACH 'FOLDER/new' AS x", "BEGIN", "PRAGMA journal_mode = WAL"})
            QTest::newRow(sql) << sql << "reading only";
    }
    void refusesBadSql()
    {
        QFETCH(QString, sql);
        QFETCH(QString, message);
        const DatabaseFolder folder;
        folder.shell("CREATE TABLE t(n); INSERT INTO t VALUES (1)");
        const QByteArray before = contentOf(folder.database());
        VERIFY_CONTAINS(
            messageFrom([&] { folder.open({.query = sql.replace("FOLDER", folder.path())}); }),
            message);
        QCOMPARE(contentOf(folder.database()), before);
        QCOMPARE(folder.entries().size(), 1);
    }

    void aQueryNeedsADatabase()
    {
        const Folder folder;
        Job job;
        VERIFY_CONTAINS(
            messageFrom([&] {
                openSource({{folder.write("t.csv", "n\n1\n")}, {.query = "SELECT 1"}}, job);
            }),
            "Import it");
    }
};

RIFFLE_TEST(SqliteReadingTest)
#include "reading_test.moc"
