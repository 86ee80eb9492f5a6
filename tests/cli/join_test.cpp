#include "cli/program.h"
#include "support/suite.h"

using namespace riffle;

class JoinCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void threeFilesJoinOnKeysOfDifferentNames()
    {
        const test::Program cli;
        cli.folder.write("a.csv", "id,a\n3,p\n1,q\n2,r\n");
        cli.folder.write("b.csv", "b,user\ns,1\nt,3\nu,3\nv,9\n");
        cli.folder.write("c.tsv", "who\tc\n3\tw\n2\tx\n");
        const auto outcome = cli.run({"join", "a.csv", "b.csv", "c.tsv", "--on", "id=user=who",
                                      "--how", "left", "-o", "o.csv", "--json"});
        VERIFY_SUCCESS(outcome);
        QCOMPARE(cli.read("o.csv"), "id,a,b,c\n3,p,t,w\n3,p,u,w\n1,q,s,\n2,r,,x\n");
        const QJsonValue first = outcome.object().value("joins")[0];
        QCOMPARE(first["left"]["matched"], 2);
        QCOMPARE(first["right"]["matched"], 3);
        QCOMPARE(first["right"]["unmatched"], 1);
        QCOMPARE(outcome.object()["rows_added"], 1);

        const auto absent = cli.run({"join", "a.csv", "b.csv", "--on", "id", "-o", "p.csv"});
        QCOMPARE(absent.code, 2);
        VERIFY_CONTAINS(absent.err, "b.csv");
        QCOMPARE(
            cli.run({"join", "a.csv", "c.tsv", "--on", "id=who", "-o", "c.tsv", "--force"}).code,
            2);
    }

    void alignedFilesNeedNoDisk()
    {
        const test::Program cli;
        VERIFY_SUCCESS(cli.run({"sample", "-o", "s.csv", "--rows", "30000"}));
        const auto outcome = cli.run({"join", "s.csv", "s.csv", "--on", "delivery", "-o", "o.csv",
                                      "--memory", "1K", "--temp", "s.csv/unusable"});
        VERIFY_SUCCESS(outcome);
        VERIFY_CONTAINS(outcome.out, "30,000 matched and 0 did not");
    }

    void filesPairByPositionWhenEquallyLong()
    {
        const test::Program cli;
        cli.folder.write("x.txt", "0.5 1.5\n2.5 3.5\n");
        cli.folder.write("y.txt", "1\n0\n");
        cli.folder.write("short.txt", "1\n");
        QCOMPARE(cli.run({"join", "x.txt", "y.txt", "--by-position", "-o", "-"}).out,
                 "0.5,1.5,1\n2.5,3.5,0\n");
        const auto unequal =
            cli.run({"join", "x.txt", "short.txt", "--by-position", "-o", "o.csv"});
        QCOMPARE(unequal.code, 1);
        VERIFY_CONTAINS(unequal.err, "short.txt: It ends after 1 row");
        QVERIFY(!cli.folder.entries().contains("o.csv"));
    }
};

RIFFLE_TEST(JoinCommandTest)
#include "join_test.moc"
