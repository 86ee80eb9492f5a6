#include "cli/program.h"
#include "support/packing.h"
#include "support/suite.h"

using namespace riffle;

class ArchiveCommandsTest : public QObject
{
    Q_OBJECT

private slots:
    void membersAreListedReadAndExtracted()
    {
        const test::Program cli;
        cli.folder.write("t.zip",
                         test::zipped({{"d/a.csv", "k,v\n1,a\n"}, {"b.csv", "k,v\n2,b\n"}}));
        const QJsonArray members =
            cli.run({"info", "t.zip", "--json"}).object()["members"].toArray();
        QCOMPARE(members.size(), 2);
        QCOMPARE(members[0]["name"], "d/a.csv");
        VERIFY_CONTAINS(cli.run({"rows", "t.zip"}).err, "--member");
        QCOMPARE(cli.run({"rows", "t.zip", "--member", "a.csv", "--json"}).array(),
                 test::jsonArray("[[1,'a']]"));

        VERIFY_SUCCESS(cli.run({"extract", "t.zip", "-o", "out", "--member", "b.csv"}));
        QCOMPARE(cli.read("out/b.csv"), "k,v\n2,b\n");
        QCOMPARE(cli.run({"extract", "t.zip", "-o", "out"}).code, 1);
        VERIFY_SUCCESS(cli.run({"extract", "t.zip", "-o", "out", "--force"}));
        QCOMPARE(cli.read("out/d/a.csv"), "k,v\n1,a\n");
        VERIFY_CONTAINS(cli.run({"extract", "out/b.csv", "-o", "more"}).err, "not an archive");
    }

    void bikeSharingIsReadAndShuffledInsideItsZip()
    {
        REQUIRE_REAL_DATA();
        const test::Program cli;
        const QStringList hours{test::realData("uci/Bike-Sharing-Dataset.zip"), "--member",
                                "hour.csv"};
        const QJsonObject info = cli.run(QStringList{"info", "--json"} + hours).object();
        QCOMPARE(info["rows"], 17379);
        QCOMPARE(info["columns"].toArray().size(), 17);
        QCOMPARE(cli.run(QStringList{"rows", "--json", "--from", "17378"} + hours).array(),
                 test::jsonArray(
                     "[[17379,'2012-12-31',1,1,12,23,0,1,1,1,0.26,0.2727,0.65,0.1343,12,37,49]]"));
        const auto shuffle = cli.run(QStringList{"shuffle", "--json", "-o", "o.csv"} + hours);
        QCOMPARE(shuffle.object()["rows_written"], 17379);
    }
};

RIFFLE_TEST(ArchiveCommandsTest)
#include "archives_test.moc"
