#include "formats/open_source.h"
#include "support/files.h"
#include "support/packing.h"
#include "support/suite.h"
#include "support/tables.h"

using namespace riffle;
using namespace riffle::test;

class ManyFilesTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<Folder> m_folder;
    Job m_job;

    std::shared_ptr<Source> tableOf(const QByteArrayList &contents, const ReadOptions &options = {})
    {
        m_folder = std::make_unique<Folder>();
        for (qsizetype i = 0; i < contents.size(); ++i)
            m_folder->write(QStringLiteral("part%1.csv").arg(i + 1), contents[i]);
        return openSource({{m_folder->path()}, options}, m_job);
    }

private slots:
    void listsFoldersAndPatternsInNaturalOrder()
    {
        const Folder folder;
        const QStringList tables{folder.write("a2.csv", "k\n1\n"),
                                 folder.write("a10.csv.gz", gzipped("k\n2\n")),
                                 folder.write("more/b.csv", "k\n3\n")};
        folder.write("README.md", "Words");
        folder.write("_SUCCESS", "");
        folder.write(".git/index.csv", "k\n9\n");
        QCOMPARE(filesOf({{folder.path()}}), tables);
        QCOMPARE(filesOf({{folder.filePath("a*")}}), tables.first(2));
        QCOMPARE(filesOf({{folder.write("[x].csv", "k\n")}}), {folder.filePath("[x].csv")});
        VERIFY_CONTAINS(messageFrom([&] { filesOf({{folder.filePath("z*")}}); }),
                        "No file matches");
    }

    void spellingsThatWouldClashBecomeStandard()
    {
        const auto table = tableOf({"x;day\n1,5;13/03/2024\n2,25;01/02/2024\n",
                                    "x,day\n1.500,03/13/2024\n2.125,01/02/2024\n"});
        const Rows wanted{{"1.5", "2024-03-13"},
                          {"2.25", "2024-02-01"},
                          {"1.500", "2024-03-13"},
                          {"2.125", "2024-01-02"}};
        QCOMPARE(rowsOf(*table, Cells::Texts), wanted);
    }

    void aFileOfASeriesIsNeverTakenForProse()
    {
        const Folder folder;
        const QByteArray prose = "text\nso far so good\nnot bad\n";
        const QStringList series{folder.write("day1.txt", "text\nfine\n"),
                                 folder.write("day2.txt", prose)};
        folder.write("about.txt", prose);
        QCOMPARE(filesOf({{folder.path()}}), series);
    }

    void matchesColumnsByName()
    {
        const auto table = tableOf({"k,v\n1,a\n", "w;k\n0.5;2\n"}, {.sourceColumn = "file"});
        QCOMPARE(rowsOf(*table),
                 (Rows{{"1", "a", none, "part1.csv"}, {"2", none, "0.5", "part2.csv"}}));
        QCOMPARE(columnsOf(*table), QStringList({"k:integer", "v:text", "w:real", "file:text"}));
        VERIFY_CONTAINS(table->notes().front().text, "part1.csv: Some columns are absent");
        VERIFY_CONTAINS(messageFrom([&] { tableOf({"k\n1\n", "x\n2\n"}); }), "no column in common");
    }

    void reconcilesTypes_data()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QStringList>("values");
        const auto row = [](const char *name, const char *first, const char *second,
                            const char *type, const QStringList &values) {
            QTest::newRow(name) << first << second << type << values;
        };
        row("integer and real", "1", "2.5", "real", {"1.0", "2.5"});
        row("number and text", "1.50", "x", "text", {"1.50", "x"});
        row("empty in one file", "", "7", "integer", {none, "7"});
        row("too large for a real", "9007199254740993", "0.5", "text", {"9007199254740993", "0.5"});
        row("date and time", "2020-01-02", "2020-01-03 04:05:06", "datetime",
            {"2020-01-02T00:00:00", "2020-01-03T04:05:06"});
    }
    void reconcilesTypes()
    {
        QFETCH(QString, first);
        QFETCH(QString, second);
        QFETCH(QString, type);
        QFETCH(QStringList, values);
        const auto table =
            tableOf({"k,v\n1," + first.toUtf8(), "k,v\n2," + second.toUtf8()}, {.header = true});
        QCOMPARE(rowsOf(*table), (Rows{{"1", values[0]}, {"2", values[1]}}));
        QCOMPARE(columnsOf(*table).back(), "v:" + type);
    }

    void lateContradictionsCostOneRestart()
    {
        const QByteArray start = "n\n" + QByteArray("3\n").repeated(200'000);
        QByteArrayList contents(20, "n\n3\n");
        contents << start + "3.75\n" << start + "4.75\n";
        const auto table = tableOf(contents);
        int attempts = 0;
        withRestart([&] {
            ++attempts;
            table->scan(m_job, {}, [](const Batch &batch, std::size_t) {
                Column scratch;
                batch.values(0, scratch);
                return Commit();
            });
        });
        QVERIFY(attempts <= 2);
        QCOMPARE(columnsOf(*table), {"n:real"});
        QCOMPARE(fetchRows(*table, m_job, 400'021, 5, Cells::Values)->column(0).reals[0], 4.75);
    }

    void fetchesRowsAcrossFilesBeforeAndAfterAScan()
    {
        QByteArrayList contents;
        for (int i = 0; i < 40; i += 2)
            contents << QStringLiteral("n\n%1\n%2\n").arg(i).arg(i + 1).toUtf8() << "n\n";
        const auto table = tableOf(contents, {.header = true});
        for (const std::int64_t first : {31, 4, 38, 31}) {
            const auto rows = fetchRows(*table, m_job, std::uint64_t(first), 3, Cells::Values);
            QCOMPARE(rows->rows(), std::size_t(first == 38 ? 2 : 3));
            QCOMPARE(rows->column(0).integers[1], first + 1);
        }
        QCOMPARE(table->rowCount(), 40U);
    }

    void recordsKeepTheSpellingOfCells()
    {
        const auto table = tableOf({"x\n1.50\n", "x\n2\n"});
        QStringList spellings;
        table->scan(m_job, {}, [&](const Batch &batch, std::size_t) -> Commit {
            Column packed;
            Column scratch;
            const auto again = table->unpack(batch.records(packed));
            const QString text =
                QString::fromUtf8(QByteArrayView(again->texts(0, scratch).texts[0]));
            return [&, text, value = again->values(0, scratch).reals[0]] {
                spellings << text << QString::number(value);
            };
        });
        QCOMPARE(spellings, QStringList({"1.50", "1.5", "2", "2"}));
    }

    void listsTheBadRowsOfEveryFile()
    {
        const auto table = tableOf(QByteArrayList(18, "k,v\n1,2\n3,4\n5,6,7\n8,9\n"),
                                   {.badRows = BadRows::SetAside});
        QCOMPARE(rowsOf(*table).size(), 54);
        QCOMPARE(table->badRowCount(), 18U);
        QStringList places;
        table->listBadRows([&](const BadRow &row) { places << row.place.toString(); });
        QCOMPARE(places.size(), 18);
        VERIFY_CONTAINS(places.back(), "part18.csv, line 4");
    }
};

RIFFLE_TEST(ManyFilesTest)
#include "many_files_test.moc"
