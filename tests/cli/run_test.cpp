#include "cli/program.h"
#include "support/suite.h"

#include <QDir>

using namespace riffle;

class RunCommandTest : public QObject
{
    Q_OBJECT

    static QByteArray recipeWith(const QByteArray &rest)
    {
        return QByteArray("{'format': 'riffle-recipe', 'source': {'paths': ['t.csv']},\n" + rest
                          + "}")
            .replace('\'', '"');
    }

private slots:
    void savedRecipeGivesTheSameBytes()
    {
        const test::Program cli;
        VERIFY_SUCCESS(cli.run({"sample", "-o", "s.csv", "--rows", "500"}));
        VERIFY_SUCCESS(cli.run({"shuffle", "s.csv", "--seed", "18446744073709551615", "--rename",
                                "late=overdue", "--out-delimiter", "pipe", "-o", "a.csv",
                                "--save-recipe", "r.json"}));
        VERIFY_SUCCESS(cli.run({"run", "r.json", "-o", "b.csv", "--threads", "1"}));
        QVERIFY(cli.read("a.csv").contains("|overdue|"));
        QVERIFY(cli.read("b.csv") == cli.read("a.csv"));
        VERIFY_CONTAINS(cli.run({"run", "r.json"}).err, "--force");
        QCOMPARE(cli.run({"run", "r.json", "--to", "csv", "-o", "r.json", "--force"}).code, 2);
    }

    void aFilterGoesByTheTypeOfAllRows_data()
    {
        QTest::addColumn<QByteArray>("lastCell");
        QTest::addColumn<QByteArray>("test");
        QTest::addColumn<QByteArray>("kept");
        const auto row = [](const char *name, const char *last, const char *test,
                            const char *kept) {
            QTest::newRow(name) << QByteArray(last) << QByteArray(test) << QByteArray(kept);
        };
        row("integers", "7", "'test': 'above', 'value': '5'", "10,a\n7,z\n");
        row("a late real", "5.5", "'test': 'above', 'value': '5'", "10,a\n5.5,z\n");
        row("late text", "x", "'test': 'above', 'value': '5'", "x,z\n");
        row("a value that only text can be", "x", "'test': 'is', 'value': 'x'", "x,z\n");
    }
    void aFilterGoesByTheTypeOfAllRows()
    {
        QFETCH(QByteArray, lastCell);
        QFETCH(QByteArray, test);
        QFETCH(QByteArray, kept);
        const test::Program cli;
        cli.folder.write("t.csv",
                         "n,s\n10,a\n" + QByteArray("1,b\n").repeated(200'000) + lastCell + ",z\n");
        cli.folder.write(
            "r.json",
            recipeWith("'version': 1, 'steps': [{'kind': 'filter', 'settings': {'column': 'n', "
                       + test + "}}]"));
        VERIFY_SUCCESS(cli.run({"run", "r.json", "-o", "o.csv"}));
        QCOMPARE(cli.read("o.csv"), "n,s\n" + kept);
    }

    void recipeMovesWithItsFiles()
    {
        const test::Program cli;
        cli.folder.write("old/data/a.csv", "k,a\n1,p\n2,q\n");
        cli.folder.write("old/b.csv", "k,b\n2,s\n3,t\n");
        cli.folder.write("old/recipes/keep", "");
        VERIFY_SUCCESS(cli.run({"join", "old/data/a.csv", cli.folder.filePath("old/b.csv"), "--on",
                                "k", "-o", "old/o.csv", "--save-recipe", "old/recipes/r.json"}));
        QVERIFY(cli.read("old/recipes/r.json").contains("\"../data/a.csv\""));
        QVERIFY(QDir(cli.folder.path()).rename("old", "new"));
        QVERIFY(QFile::remove(cli.folder.filePath("new/o.csv")));
        VERIFY_SUCCESS(cli.run({"run", "new/recipes/r.json"}));
        QCOMPARE(cli.read("new/o.csv"), "k,a,b\n2,q,s\n");
        QCOMPARE(
            cli.run({"run", "new/recipes/r.json", "--input", "-", "-o", "-"}, "k,a\n3,z\n").out,
            "k,a,b\n3,z,t\n");
    }

    void accountsAddUp()
    {
        const test::Program cli;
        cli.folder.write("t.csv", "k,v\n10,a\n9,b\n10,a\n");
        cli.folder.write(
            "r.json",
            recipeWith("'version': 1, 'steps': [{'kind': 'remove-duplicates'}, {'kind': 'sort', "
                       "'settings': {'columns': ['k']}}, {'kind': 'shuffle', 'enabled': false}]"));
        const QJsonObject report = cli.run({"run", "r.json", "-o", "o.csv", "--json"}).object();
        QCOMPARE(cli.read("o.csv"), "k,v\n9,b\n10,a\n");
        QCOMPARE(report["rows_read"], 3);
        QCOMPARE(report["rows_filtered"], 1);
        QCOMPARE(report["rows_written"], 2);
    }

    void faultyRecipeIsRefused_data()
    {
        QTest::addColumn<QByteArray>("recipe");
        QTest::addColumn<QString>("message");
        QTest::newRow("no JSON") << recipeWith("'version' 1") << "line 2";
        QTest::newRow("other JSON") << QByteArray("[1]") << "not a Riffle recipe";
        QTest::newRow("later version") << recipeWith("'version': 2") << "later version";
        QTest::newRow("no steps") << recipeWith("'version': 1, 'step': []") << "steps";
        QTest::newRow("negative seed")
            << recipeWith("'version': 1, 'steps': [], 'seed': -1") << "seed";
        QTest::newRow("unknown step")
            << recipeWith("'version': 1, 'steps': [{'kind': 'mix'}]") << "shuffle";
        QTest::newRow("misplaced setting")
            << recipeWith("'version': 1, 'steps': [{'kind': 'sort', 'by': 'k'}]") << "by";
        QTest::newRow("misspelt read option")
            << recipeWith("'version': 1, 'steps': [{'kind': 'pair', 'settings': {'file': {'paths': "
                          "['t.csv'], 'options': {'delimeter': ';'}}}}]")
            << "delimeter";
        QTest::newRow("read option of the wrong kind")
            << recipeWith("'version': 1, 'steps': [{'kind': 'pair', 'settings': {'file': {'paths': "
                          "['t.csv'], 'options': {'header': 'yes'}}}}]")
            << "header";
    }
    void faultyRecipeIsRefused()
    {
        QFETCH(QByteArray, recipe);
        QFETCH(QString, message);
        const test::Program cli;
        cli.folder.write("t.csv", "k,v\n1,a\n");
        cli.folder.write("r.json", recipe);
        const auto outcome = cli.run({"run", "r.json", "-o", "o.csv"});
        QCOMPARE(outcome.code, 1);
        VERIFY_CONTAINS(outcome.err, "r.json");
        VERIFY_CONTAINS(outcome.err, message);
    }
};

RIFFLE_TEST(RunCommandTest)
#include "run_test.moc"
