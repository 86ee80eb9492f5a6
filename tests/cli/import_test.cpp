#include "cli/program.h"
#include "support/suite.h"

using namespace riffle::test;

class ImportCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void importsAFolderAndQueriesIt()
    {
        const Program cli;
        cli.folder.write("in/a.csv", "id,v\n1,x\n");
        cli.folder.write("in/b.csv", "id,v\n2,y\n");
        VERIFY_SUCCESS(cli.run({"import", "in", "-o", "t.db"}));
        QCOMPARE(cli.run({"import", "in", "-o", "t.db"}).code, 1);
        const Outcome united =
            cli.run({"import", "in/*.csv", "-o", "t.db", "--as", "both", "--index", "v", "--json"});
        QCOMPARE(
            united.object()["tables"].toArray(),
            jsonArray(
                "[{'name': 'both', 'rows': 2, 'set_aside': 0, 'columns': 2, 'indexes': ['v']}]"));
        VERIFY_SUCCESS(
            cli.run({"import", "-", "-o", "t.db", "--as", "b", "--append"}, "id,v\n3,z\n"));
        QCOMPARE(cli.run({"rows", "t.db", "--table", "b", "--json"}).array(),
                 jsonArray("[[2, 'y'], [3, 'z']]"));
        QCOMPARE(cli.run({"rows", "t.db", "--query", "SELECT sum(id) FROM both", "--json"}).array(),
                 jsonArray("[[3]]"));
    }

    void refusesWrongCalls()
    {
        const Program cli;
        cli.folder.write("a.csv", "id,v\n1,x\n");
        QCOMPARE(cli.run({"import", "a.csv", "-o", "t.db", "--index", "w"}).code, 2);
        QCOMPARE(cli.run({"import", "a.csv", "-o", "t.db", "--replace", "--append"}).code, 2);
        QCOMPARE(cli.run({"import", "a.csv", "-o", "a.csv"}).code, 2);
        QCOMPARE(cli.folder.entries(), {"a.csv"});
    }
};

RIFFLE_TEST(ImportCommandTest)
#include "import_test.moc"
