#include "cli/program.h"
#include "support/suite.h"

using namespace riffle;

class ShuffleCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void sameSeedGivesTheSameBytes()
    {
        const test::Program cli;
        VERIFY_SUCCESS(cli.run({"sample", "-o", "s.csv", "--rows", "60000"}));
        const QJsonObject first =
            cli.run({"shuffle", "s.csv", "-o", "a.csv.gz", "--json"}).object();
        const QString seed = QString::number(first["seed"].toInteger());
        const QJsonObject again = cli.run({"shuffle", "s.csv", "-o", "b.csv.gz", "--json", "--seed",
                                           seed, "--memory", "1M", "--threads", "3"})
                                      .object();
        QCOMPARE(first["spilled_bytes"], 0);
        QVERIFY(again["spilled_bytes"].toInteger() > 0);
        QCOMPARE(first["rows_written"], 60000);
        QVERIFY(cli.read("a.csv.gz") == cli.read("b.csv.gz"));

        const QJsonObject back = cli.run({"shuffle", "a.csv.gz", "-o", "c.csv", "--json"}).object();
        QCOMPARE(back["checksum_in"], first["checksum_in"]);
        QByteArrayList before = cli.read("s.csv").split('\n');
        QByteArrayList after = cli.read("c.csv").split('\n');
        QCOMPARE(after.first(), before.first());
        QVERIFY(after != before);
        std::sort(before.begin(), before.end());
        std::sort(after.begin(), after.end());
        QVERIFY(after == before);
    }

    void recordsStayWhole_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QByteArrayList>("orders");
        const auto row = [](const char *name, const QByteArray &content,
                            const QByteArrayList &orders) {
            QTest::newRow(name) << content << orders;
        };
        row("record over several lines", "id,t\n1,\"up\n9,down\"\n2,flat\n",
            {"id,t\n1,\"up\n9,down\"\n2,flat\n", "id,t\n2,flat\n1,\"up\n9,down\"\n"});
        row("no final line break", "k,v\n1,a\n2,b", {"k,v\n1,a\n2,b\n", "k,v\n2,b\n1,a\n"});
        row("layout", "k;v\r\n1;\"a\"\r\n2;b\r\n",
            {"k;v\r\n1;\"a\"\r\n2;b\r\n", "k;v\r\n2;b\r\n1;\"a\"\r\n"});
        row("no header", "1,2\n3,4\n", {"1,2\n3,4\n", "3,4\n1,2\n"});
        row("no rows", "k,v\n", {"k,v\n"});
    }
    void recordsStayWhole()
    {
        QFETCH(QByteArray, content);
        QFETCH(QByteArrayList, orders);
        const test::Program cli;
        QSet<QByteArray> seen;
        for (int seed = 0; seed < 10; ++seed)
            seen << cli.run({"shuffle", "-", "-o", "-", "--seed", QString::number(seed)}, content)
                        .out;
        QCOMPARE(seen, QSet(orders.begin(), orders.end()));
    }

    void spillFolderThatCannotBeUsedIsNamed()
    {
        const test::Program cli;
        cli.folder.write("t.csv", "k,v\n1,a\n2,b\n");
        const auto outcome =
            cli.run({"shuffle", "t.csv", "-o", "o.csv", "--memory", "1K", "--temp", "t.csv/spill"});
        QCOMPARE(outcome.code, 1);
        VERIFY_CONTAINS(outcome.err, "t.csv/spill");
        QCOMPARE(cli.folder.entries(), QStringList{"t.csv"});
    }
};

RIFFLE_TEST(ShuffleCommandTest)
#include "shuffle_test.moc"
