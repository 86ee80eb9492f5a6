#include "cli/program.h"
#include "support/suite.h"

using namespace riffle;

/// info, rows, convert and sample.
class TablesTest : public QObject
{
    Q_OBJECT

    static QByteArray lateText()
    {
        return "id,n\n" + QByteArray("51,1\n").repeated(300'000) + "K51,2\n";
    }

private slots:
    void refusesTextAsIdx()
    {
        const test::Program program;
        program.folder.write("t.csv", "a,b\nx,1\ny,2\n");
        const auto outcome = program.run({"convert", "t.csv", "-o", "t.idx"});
        QCOMPARE(outcome.code, 1);
        VERIFY_CONTAINS(outcome.err, "IDX");
    }

    void infoDescribesTheSample()
    {
        const test::Program cli;
        const auto made = cli.run({"sample", "-o", "s.csv.gz", "--rows", "5000"});
        VERIFY_SUCCESS(made);
        VERIFY_CONTAINS(made.err, "generated");
        const QJsonObject info = cli.run({"info", "s.csv.gz", "--json"}).object();
        QCOMPARE(info["format"], "csv");
        QCOMPARE(info["rows"], 5000);
        QStringList types;
        for (const QJsonValue column : info["columns"].toArray())
            types << column["type"].toString();
        QCOMPARE(types.join(u' '), "integer date category real real integer boolean category");
        const auto vehicleAt = [&](const char *row) {
            return cli.run({"rows", "s.csv.gz", "--from", row, "--json"}).array().at(0)[7];
        };
        QCOMPARE(vehicleAt("0"), "bicycle");
        QCOMPARE(vehicleAt("4999"), "truck");
    }

    void rowsAsJsonKeepEveryValue()
    {
        const auto outcome = test::Program().run(
            {"rows", "-", "--json"},
            "n,x,t,d\n9007199254740993,-inf,\"a\t\"\"b\"\"\n\\\",2020-02-29\n,0.5,\"\",\n");
        QCOMPARE(outcome.array(),
                 test::jsonArray("[[9007199254740993, '-Infinity', 'a\\t\\'b\\'\\n\\\\', "
                                 "'2020-02-29'], [null, 0.5, '', null]]"));
        QVERIFY(outcome.out.contains("9007199254740993"));
    }

    void rowsTakeTheirTypesFromTheWholeFile()
    {
        const test::Program cli;
        cli.folder.write("t.csv", lateText());
        const auto from = [&](const char *row) {
            return cli.run({"rows", "t.csv", "--json", "--from", row, "--count", "2"});
        };
        QCOMPARE(from("0").array(), test::jsonArray("[['51', 1], ['51', 1]]"));
        QCOMPARE(from("300000").array(), test::jsonArray("[['K51', 2]]"));
        QCOMPARE(from("300001").out, "[]\n");
    }

    void rowsForPeopleLineUp()
    {
        const auto outcome = test::Program().run({"rows", "-"}, "name,n\nab,1.50\nlonger,\n");
        QCOMPARE(QString::fromUtf8(outcome.out),
                 "   name       n\n0  ab      1.50\n1  longer     ·\n");
    }

    void convertKeepsTheTextOfCells()
    {
        const test::Program cli;
        cli.folder.write("t.csv", "c;x\n007;1.50\n\"a;b\";1e3\n");
        VERIFY_SUCCESS(cli.run({"convert", "t.csv", "-o", "t.tsv"}));
        QCOMPARE(cli.read("t.tsv"), "c\tx\n007\t1.50\na;b\t1e3\n");
        VERIFY_SUCCESS(cli.run({"convert", "t.csv", "-o", "t.tsv", "--force", "--no-out-header"}));
        QCOMPARE(cli.read("t.tsv"), "007\t1.50\na;b\t1e3\n");
    }

    void standardOutputGetsTheTableOnceAndNothingElse()
    {
        const auto outcome = test::Program().run({"convert", "-", "-o", "-"}, lateText());
        VERIFY_SUCCESS(outcome);
        QVERIFY(outcome.out == lateText());
        VERIFY_CONTAINS(outcome.err, "standard output");
    }
};

RIFFLE_TEST(TablesTest)
#include "tables_test.moc"
