#include "formats/csv/text_file.h"

#include <QProcess>

namespace riffle::test {

class DrawnTest : public QObject
{
    Q_OBJECT

private slots:
    void reads_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("rows");
        const auto row = [](const char *name, const char *text, const char *names,
                            const char *rows) {
            QTest::newRow(name) << QByteArray(text) << names << rows;
        };
        row("MySQL",
            "+---+------+\n| k | v    |\n+---+------+\n| 1 | 1.50 |\n| 3 | NULL |\n+---+------+\n"
            "2 rows in set (0.00 sec)\n\n",
            "k v", "1|1.5 / 3|∅");
        row("psql", " k | v\n---+---\n 1 | a\n   | \n 3 | c\n(3 rows)\n\n", "k v",
            "1|a / ∅|∅ / 3|c");
        row("psql, one column", " n \n---\n 1\n  \n 4\n(3 rows)\n\n", "n", "1 / ∅ / 4");
        row("psql, no rows", " k | v \n---+---\n(0 rows)\n\n", "k v", "");
        row("psql, cells of two lines",
            " k |  v  \n---+-----\n a+| C++\n b | \n c | d  +\n   | e\n(2 rows)\n", "k v",
            "a\nb|C++ / c|d\ne");
        row("sqlcmd",
            "k   name   \r\n--- -------\r\n  1 Ann Lee\r\n  2 Bo     \r\n\r\n(2 rows affected)\r\n",
            "k name", "1|Ann Lee / 2|Bo");
        row("Markdown", "# Results\n\n| k | v |\n|:-:|--:|\n| a \\| b | 2 |\n|-|3|\n| \"c | |",
            "k v", "a | b|2 / -|3 / \"c|∅");
        row("aligned Markdown", "| k      | v |\n|--------|---|\n| a \\| b | 2 |\n", "k v",
            "a | b|2");
        row("Markdown without borders", "k | v\n--|--\na+ | 2\nlonger | 3\n", "k v",
            "a+|2 / longer|3");
        row("gaps", "a  b  c\n-  -  -\n1     3\n4  5   \n   8  9\n", "a b c",
            "1|∅|3 / 4|5|∅ / ∅|8|9");
        row("loosely aligned", "a b\n--- ---\n1000 2\n3000 4\n", "a b", "1000|2 / 3000|4");
        row("a gap continues no row", "| k | v |\n|---|---|\n| a | 1 |\n| b |   |\n| c | 2 |\n",
            "k v", "a|1 / b|∅ / c|2");
        row("a boxed title", "+-------+\n| Sales |\n+-------+\nk,v\n1,2\n3,4\n", "k v",
            "1|2 / 3|4");
        row("a header as a comment", "# x   y\n----- ---\n1.5   2\n# later\n3.5   4\n", "x y",
            "1.5|2 / 3.5|4");
        row("cells like comments", "| % |\n|---|\n| # 1 |\n| % 2 |\n", "%", "# 1 / % 2");
        row("dashes among numbers", "1 2\n- -\n3 4\n5 6\n", "column1 column2",
            "1|2 / -|- / 3|4 / 5|6");
    }

    void reads()
    {
        QFETCH(QByteArray, text);
        const TextFile file(text);
        QTEST(joined(file.rows()), "rows");
        QTEST(file.source->schema()->names().join(u' '), "names");
        const TextFile again(text, ReadOptions::fromJson(file.source->detectedOptions()));
        QTEST(joined(again.rows()), "rows");
    }

    void readsWhatSqlitePrints_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("rarest");
        for (const char *mode : {"column", "table", "box", "markdown"}) {
            QTest::addRow("%s", mode) << mode << "a|b, \"c\"";
            if (qstrcmp(mode, "markdown") != 0)
                QTest::addRow("%s, two lines", mode) << mode << "a\nb";
        }
    }

    void readsWhatSqlitePrints()
    {
        QFETCH(QString, mode);
        QFETCH(QString, rarest);
        const QString query =
            QStringLiteral(
                "WITH RECURSIVE t(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM t LIMIT "
                "9000) SELECT i, CASE i % 3 WHEN 0 THEN 'New York' WHEN 1 THEN "
                "iif(i % 100 = 1, '%1', 'Zoë') END AS city, nullif(i % 4, 0) AS n FROM t")
                .arg(rarest);
        const auto printed = [&](const QString &as) {
            QProcess shell;
            shell.start("sqlite3", {"-header", u'-' + as, ":memory:", query});
            shell.waitForFinished();
            return TextFile(shell.readAllStandardOutput()).rows();
        };
        const Rows expected = printed("csv");
        QCOMPARE(expected.size(), 9000);
        QCOMPARE(printed(mode), expected);
    }

    void aBadRowKeepsItsLine()
    {
        const TextFile file(
            "+---+---+\n| k | v |\n+---+---+\n| 1 | 2 |\n| 3 | 4 | 5 |\n| 6 | 7 |\n");
        VERIFY_CONTAINS(messageFrom([&] { file.rows(); }), "line 5");
    }
};

RIFFLE_TEST(DrawnTest)

} // namespace riffle::test

#include "drawn_test.moc"
