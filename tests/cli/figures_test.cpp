#include "program.h"
#include "support/suite.h"

using namespace riffle::test;

class FiguresTest : public QObject
{
    Q_OBJECT

private slots:
    void statsReadsStandardInput()
    {
        const Outcome outcome = Program().run({"stats", "-", "--json"}, "n,kind\n1,a\n3,a\n,a\n");
        VERIFY_SUCCESS(outcome);
        const QJsonObject json = outcome.object();
        QCOMPARE(json["rows"], 3);
        const QJsonObject expected{{"count", 2},  {"missing", 1},  {"mean", 2},
                                   {"std", 1},    {"min", 1},      {"max", 3},
                                   {"median", 2}, {"distinct", 2}, {"type", "integer"}};
        for (const QString &key : expected.keys())
            QCOMPARE(json["columns"][0][key], expected[key]);
        QCOMPARE(json["columns"][1]["top"].toArray(), jsonArray("[{'value': 'a', 'count': 3}]"));
    }

    void statsSplitsWeighsAndSaves()
    {
        const Program program;
        program.folder.write("t.csv", "x,w,c\n1,3,a\n5,1,a\n7,1,b\n");
        VERIFY_SUCCESS(program.run(
            {"stats", "t.csv", "--basic", "--weight", "w", "--by", "c", "-o", "f.csv"}));
        VERIFY_CONTAINS(program.read("f.csv"), "\nx,a,integer,2,0,2,");
        QVERIFY(!program.read("f.csv").contains("median"));
        QCOMPARE(program.run({"stats", "t.csv", "-o", "t.csv", "--force"}).code, 2);
        QCOMPARE(program.run({"stats", "t.csv", "--by", "absent"}).code, 2);
    }

    void statsFollowsAGrowingFile()
    {
        const Program program;
        QFile file(program.folder.write("t.csv", "n\n1\n2\n"));
        QProcess process;
        program.start(process, {"stats", "t.csv", "--follow", "--json"});
        QByteArray printed;
        QTRY_VERIFY(printed.append(process.readAllStandardOutput()).contains("\"rows\":2}\n"));
        QVERIFY(file.open(QIODevice::Append) && file.write("9\n") && file.flush());
        QTRY_VERIFY(printed.append(process.readAllStandardOutput()).contains("\"rows\":3}\n"));
        process.kill();
        process.waitForFinished();
    }

    void checkPrintsFindingsAndSavesAReport()
    {
        const Program program;
        QByteArray csv = "y,x\n";
        for (int row = 0; row < 200; ++row)
            csv += (row < 100 ? "a," : "b,") + QByteArray::number(row * 37 % 200) + ".5\n";
        program.folder.write("train.csv", csv);
        program.folder.write("test.csv", csv.left(csv.indexOf("b,")));
        const Outcome outcome = program.run(
            {"check", "train.csv", "--label", "y", "--test", "test.csv", "--json", "-o", "r.html"});
        VERIFY_SUCCESS(outcome);
        const QJsonObject json = outcome.object();
        QCOMPARE(json["shared_test_rows"], 100);
        QCOMPARE(json["findings"][0]["kind"], "split-overlap");
        QCOMPARE(json["findings"][1]["kind"], "ordered");
        QCOMPARE(json["findings"][1]["columns"].toArray(), QJsonArray{"y"});
        VERIFY_CONTAINS(program.read("r.html"), "Rows are sorted by y");
        QCOMPARE(program.run({"check", "train.csv", "--label", "absent"}).code, 2);
    }
};

RIFFLE_TEST(FiguresTest)
#include "figures_test.moc"
