#include "cluster/scheduler.h"
#include "support/suite.h"

#include <QDir>

using namespace riffle;

class ClusterJobTest : public QObject
{
    Q_OBJECT

    static void writeJob(const test::Program &cli, const QByteArray &steps,
                         const QByteArray &output = "'path': 'out.csv'")
    {
        cli.folder.write("data/a.csv", "k,v\n1,p\n2,q\n3,r\n");
        cli.folder.write("data/b.csv", "k,v\n4,s\n5,t\n");
        cli.folder.write("r.json", QByteArray("{'format': 'riffle-recipe', 'version': 1, "
                                              "'source': {'paths': ['data']}, 'steps': ["
                                              + steps + "], 'output': {" + output + "}}")
                                       .replace('\'', '"'));
    }

private slots:
    void exportWritesAJobThatCanBeMoved()
    {
        const test::Scheduler cli;
        writeJob(cli, "");
        const test::Outcome exported =
            cli.run({"cluster", "r.json", "-o", "my job", "--result", "ready.tsv"});
        VERIFY_SUCCESS(exported);
        const QString job = QDir(cli.folder.filePath("my job")).canonicalPath();
        QCOMPARE(exported.out,
                 QStringLiteral("spark-submit '%1/riffle_spark.py' '%1/recipe.json'\n")
                     .arg(job)
                     .toUtf8());
        VERIFY_CONTAINS(cli.read("my job/riffle_spark.py"), "from pyspark import");
        QVERIFY(QFileInfo(job + "/submit.sh").isExecutable());
        VERIFY_CONTAINS(cli.run({"cluster", "r.json", "-o", "my job"}).err, "--force");

        QVERIFY(QDir().rename(job, cli.folder.filePath("data/.job")));
        VERIFY_SUCCESS(cli.runJob("data/.job/recipe.json"));
        QCOMPARE(cli.read("ready.tsv/part-00001.tsv"), "k\tv\n4\ts\n5\tt\n");
    }

    void otherStepsAreRefusedByNameBeforeAnythingStarts()
    {
        const test::Scheduler cli;
        writeJob(cli, "{'kind': 'shuffle'}, {'kind': 'sort', 'settings': {'columns': ['k']}}, "
                      "{'kind': 'pair', 'enabled': false}, {'kind': 'remove-duplicates'}");
        for (const QStringList &call : {QStringList{"cluster", "r.json", "-o", "job"},
                                        QStringList{"cluster-task", "begin", "r.json"}}) {
            const test::Outcome refused = cli.run(call);
            QCOMPARE(refused.code, 2);
            VERIFY_CONTAINS(refused.err, "run “sort” (step 2), “remove-duplicates” (step 4).");
            QCOMPARE(cli.folder.entries(), QStringList({"data", "r.json"}));
        }
    }

    void trainingArraysAreRefused()
    {
        const test::Scheduler cli;
        writeJob(cli, "");
        VERIFY_SUCCESS(cli.run({"prepare", "data", "--label", "v", "-o", "arrays"}));
        VERIFY_CONTAINS(cli.run({"cluster", "arrays/recipe.json", "-o", "job"}).err,
                        "no training arrays");
        VERIFY_SUCCESS(cli.run({"run", "arrays/recipe.json", "-o", "one.csv"}));
        VERIFY_SUCCESS(cli.runJob("arrays/recipe.json", {"-o", "many.csv", "--refit"}));
        QCOMPARE(cli.joinedParts("many.csv"), cli.read("one.csv"));
    }

    void resultIsReplacedOnlyOnRequestAndNeverAnInput()
    {
        const test::Scheduler cli;
        writeJob(cli, "", "'path': 'out.csv', 'shardRows': 2");
        VERIFY_SUCCESS(cli.runJob("r.json"));
        QCOMPARE(cli.read("out.csv/part-00001.csv"), "k,v\n3,r\n");
        VERIFY_CONTAINS(cli.runJob("r.json").err, "--force");
        writeJob(cli, "");
        VERIFY_SUCCESS(cli.runJob("r.json", {"--force"}));
        QCOMPARE(cli.joinedParts("out.csv"), "k,v\n1,p\n2,q\n3,r\n4,s\n5,t\n");
        writeJob(cli, "", "'path': 'data', 'format': 'csv'");
        QCOMPARE(cli.runJob("r.json", {"--force"}).code, 2);
    }

    void badRowsStopTheJobOrAreCounted()
    {
        const test::Scheduler cli;
        writeJob(cli, "");
        cli.folder.write("data/b.csv", "k,v\n4,s\n5,t\n6,u,extra\n7,v\n8,w\n");
        VERIFY_CONTAINS(cli.runJob("r.json").err, "b.csv, line 4");
        QCOMPARE(cli.folder.entries(), QStringList({"data", "r.json"}));

        VERIFY_SUCCESS(cli.run({"shuffle", "data", "--bad-rows", "set-aside", "-o", "one.csv",
                                "--save-recipe", "aside.json"}));
        const QJsonObject report = cli.runJob("aside.json", {"-o", "many.csv"}).object();
        QCOMPARE(report["rows_read"], 8);
        QCOMPARE(report["rows_set_aside"], 1);
        QCOMPARE(cli.joinedParts("many.csv"), cli.read("one.csv"));
    }

    void deliveryThatBreaksOffIsNotTakenForWhole()
    {
        const test::Scheduler cli;
        writeJob(cli, "{'kind': 'shuffle'}");
        const QJsonObject state =
            cli.runRound(cli.run({"cluster-task", "begin", "r.json"}).object()).object();
        QVERIFY(state["exchange"].toBool());
        const QByteArray parcels = cli.task("work", state, 0).out;
        VERIFY_CONTAINS(cli.task("receive", state, 0, parcels).err, "ended before all had come");

        for (const int piece : {0, 1})
            VERIFY_SUCCESS(cli.task("receive", state, piece, QByteArray(8, 0)));
        VERIFY_CONTAINS(
            cli.run({"cluster-task", "merge", state["folder"].toString(), "--round", "2"}).err,
            "given 5 rows, and handed back 0");
    }

    void machinesMustSeeTheSameThings()
    {
        const test::Scheduler cli;
        writeJob(cli, "");
        const QJsonObject state = cli.run({"cluster-task", "begin", "r.json"}).object();
        const QString work = state["folder"].toString();
        VERIFY_CONTAINS(cli.run({"cluster-task", "merge", work, "--round", "1"}).err,
                        "same file system");
        VERIFY_CONTAINS(cli.run({"cluster-task", "work", "absent", "--round", "1"}).err,
                        "same file system");
        QCOMPARE(cli.task("work", state, 2).code, 2);
        cli.folder.write("data/b.csv", "k,v\n4,s\n");
        VERIFY_CONTAINS(cli.task("work", state, 1).err, "changed while");
        cli.folder.write(QFileInfo(work).fileName() + "/build", "0.0.1");
        VERIFY_CONTAINS(cli.task("work", state, 0).err, "same build");
    }
};

RIFFLE_TEST(ClusterJobTest)
#include "job_test.moc"
