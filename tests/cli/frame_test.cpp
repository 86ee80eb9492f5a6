#include "cli/program.h"
#include "support/suite.h"

#include <csignal>

using namespace riffle;

class FrameTest : public QObject
{
    Q_OBJECT

private slots:
    void exitCodeTellsWhoIsAtFault_data()
    {
        QTest::addColumn<QString>("call");
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("message");
        QTest::newRow("no command") << "" << 2 << "--help";
        QTest::newRow("unknown command") << "frobnicate" << 2 << "frobnicate";
        QTest::newRow("unknown option") << "info t.csv --fast" << 2 << "--fast";
        QTest::newRow("no source") << "info" << 2 << "SOURCE";
        QTest::newRow("no output") << "shuffle t.csv" << 2 << "--output";
        QTest::newRow("negative count") << "rows t.csv --count -1" << 2 << "whole number";
        QTest::newRow("size without a unit") << "info t.csv --memory 128" << 2 << "128M";
        QTest::newRow("unknown type") << "info t.csv --type k=number" << 2 << "integer";
        QTest::newRow("unknown ending") << "convert t.csv -o t.xyz" << 2 << "csv";
        QTest::newRow("output is input") << "convert t.csv -o ./t.csv --force" << 2 << "t.csv";
        QTest::newRow("endless input") << "convert t.csv --follow -o o.csv" << 2 << "followed";
        QTest::newRow("absent file") << "info absent.csv" << 1 << "absent.csv";
        QTest::newRow("output exists") << "convert t.csv -o bad.csv" << 1 << "--force";
        QTest::newRow("bad row") << "convert bad.csv -o o.csv" << 1 << "line 4";
        QTest::newRow("fix as a flag") << "info bad.csv" << 1 << "--bad-rows set-aside";
        QTest::newRow("full disk") << "convert t.csv --to csv -o /dev/full" << 1 << "space";
    }
    void exitCodeTellsWhoIsAtFault()
    {
        QFETCH(QString, call);
        QFETCH(int, code);
        QFETCH(QString, message);
        const test::Program cli;
        cli.folder.write("t.csv", "k,v\n1,a\n");
        cli.folder.write("bad.csv", "k,v\n1,a\n2,b\n3,c,x\n4,d\n5,e\n");
        const auto outcome = cli.run(call.split(u' ', Qt::SkipEmptyParts));
        QCOMPARE(outcome.code, code);
        VERIFY_CONTAINS(outcome.err, message);
        QCOMPARE(outcome.out, "");
        QCOMPARE(cli.folder.entries(), QStringList({"bad.csv", "t.csv"}));
        QCOMPARE(cli.read("t.csv"), "k,v\n1,a\n");
    }

    void everyListedCommandHasHelp()
    {
        const test::Program cli;
        const QString list = QString::fromUtf8(cli.run({"--help"}).out).section("Commands:\n", 1);
        const QStringList lines = list.section("\n\n", 0, 0).split(u'\n');
        QVERIFY(lines.size() >= 5);
        for (const QString &line : lines) {
            const QString command = line.simplified().section(u' ', 0, 0);
            VERIFY_CONTAINS(cli.run({command, "--help"}).out, "Usage: riffle-cli " + command);
        }
    }

    void readingFlagsReachTheReader_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QByteArray>("rows");
        const auto row = [](const char *flags, const QByteArray &content, const QByteArray &rows) {
            QTest::newRow(flags) << content << flags << rows;
        };
        row("--delimiter pipe", "a,b|c\n1,x|2\n", "[['1,x',2]]");
        row("--no-header", "a,b\n1,2\n", "[['a','b'],['1','2']]");
        row("--header", "1,2\n3,4\n", "[[3,4]]");
        row("--skip 2 --no-header", "a,b\n1,2\n3,4\n", "[[3,4]]");
        row("--quote none", "a,b\n\"x\",1\n", "[['\\'x\\'',1]]");
        row("--encoding latin1", "a,b\ncaf\xe9,1\n", "[['café',1]]");
        row("--decimal comma", "a;b\n1,234;1\n", "[[1.234,1]]");
        row("--dates month-first", "a,b\n01/02/2020,1\n", "[['2020-01-02',1]]");
        row("--missing -200 --missing x", "a,b\n-200,x\n1,2\n", "[[null,null],[1,2]]");
        row("--missing-in b=0", "a,b\n0,0\n1,2\n", "[[0,null],[1,2]]");
        row("--type b=text", "a,b\n1,2\n", "[[1,'2']]");
        row("--all-text", "a,b\n1,2\n", "[['1','2']]");
    }
    void readingFlagsReachTheReader()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, flags);
        QFETCH(QByteArray, rows);
        const auto outcome = test::Program().run(("rows - --json " + flags).split(u' '), content);
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.array(), test::jsonArray(rows));
    }

    void rowsSetAsideAreListedAndCounted()
    {
        const test::Program cli;
        cli.folder.write("t.csv", "k,v\n1,a\n2,b\n3,\x1b[2J,x\n4,d\n5,e\n");
        const auto outcome =
            cli.run({"convert", "t.csv", "--bad-rows", "set-aside", "-o", "o.csv", "--json"});
        VERIFY_SUCCESS(outcome);
        VERIFY_CONTAINS(outcome.err, "line 4");
        VERIFY_CONTAINS(outcome.err, "3,\\x1b[2J,x");
        QCOMPARE(outcome.object()["rows_read"], 5);
        QCOMPARE(outcome.object()["rows_written"], 4);
        QCOMPARE(outcome.object()["rows_set_aside"], 1);
    }

    void interruptLeavesNothing()
    {
        const test::Program cli;
        QProcess process;
        cli.start(process, {"shuffle", "-", "-o", "o.csv"});
        // More than a pipe holds, so the program is reading by the time all of it is written.
        process.write("k,v\n" + QByteArray("1,a\n").repeated(500'000));
        QTRY_COMPARE(process.bytesToWrite(), 0);
        QCOMPARE(kill(pid_t(process.processId()), SIGINT), 0);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 130);
        QCOMPARE(process.readAllStandardError(), "Interrupted.\n");
        QCOMPARE(cli.folder.entries(), QStringList());
    }
};

RIFFLE_TEST(FrameTest)
#include "frame_test.moc"
