#include "formats/open_source.h"
#include "support/files.h"
#include "support/packing.h"
#include "support/suite.h"
#include "support/tables.h"

using namespace riffle;
using namespace riffle::test;

class OpenSourceTest : public QObject
{
    Q_OBJECT

    Folder m_folder;
    Job m_job;
    const QByteArray m_table = "k,v\n1,a\n2,b\n";
    const Rows m_rows{{"1", "a"}, {"2", "b"}};

    Rows rowsIn(const QByteArray &bytes, const QString &member = {})
    {
        return rowsOf(*openSource({{m_folder.write("file", bytes)}, {.member = member}}, m_job));
    }

private slots:
    void opensTheOnlyTable_data()
    {
        const QByteArray prose =
            "About this data\n\nIt was gathered over a year, by post.\nPlease cite it.\n";
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("several gzip members") << gzipped("k,v\n1,a") + gzipped("\n2,b\n");
        QTest::newRow("macOS zip") << zipped({{"t.csv", m_table}, {"__MACOSX/._t.csv", "x"}});
        QTest::newRow("zip in a zip")
            << zipped({{"inner.zip", zipped({{"t.csv.gz", gzipped(m_table)}})}});
        QTest::newRow("beside documents") << zipped(
            {{"README", "a,b\n"}, {"about.txt", prose}, {"table.txt", m_table}, {"plot.png", "x"}});
    }
    void opensTheOnlyTable()
    {
        QFETCH(QByteArray, bytes);
        QCOMPARE(rowsIn(bytes), m_rows);
    }

    void asksWhichOfSeveral()
    {
        const QByteArray zip = zipped({{"a/t.csv", m_table},
                                       {"b/t.csv", "k,v\n3,c\n"},
                                       {"b/u.csv.gz", gzipped(m_table)},
                                       {"Readme.txt", "Héllo"}});
        QVERIFY_THROWS_EXCEPTION(SeveralTables, rowsIn(zip));
        QCOMPARE(rowsIn(zip, "a/t.csv"), m_rows);
        QCOMPARE(rowsIn(zip, "u.csv"), m_rows);
        VERIFY_CONTAINS(messageFrom([&] { rowsIn(zip, "t.csv"); }), "a/t.csv, b/t.csv");
        VERIFY_CONTAINS(messageFrom([&] { rowsIn(zip, "v.csv"); }), "no member “v.csv”");
        QCOMPARE(rowsIn(zip, "*/t.csv"), (m_rows + Rows{{"3", "c"}}));
        QCOMPARE(rowsIn(zip, "b"), (Rows{{"3", "c"}} + m_rows));

        const QString path = m_folder.filePath("file");
        QCOMPARE(listMembers(path, m_job).back().kind, SourceMember::Kind::Documentation);
        QCOMPARE(readDocumentation(path, "Readme.txt", m_job), "Héllo");
    }

    void aDamagedInnerArchiveIsReported()
    {
        const QByteArray inner = zipped({{"t.csv", m_table}}).chopped(30);
        VERIFY_CONTAINS(messageFrom([&] {
                            rowsIn(zipped({{"inner.zip", inner}}));
                        }),
                        "inner.zip: The file is damaged");
    }

    void findsTheTestPartner()
    {
        const SourceSpec data{{m_folder.write("x.data", m_table)}, {.delimiter = ','}};
        QVERIFY(!testPartner(data, m_job));
        const QString test = m_folder.write("x.test.gz", gzipped(m_table));
        QCOMPARE(testPartner(data, m_job), SourceSpec({{test}, data.options}));

        const QString zip =
            m_folder.write("x.zip", zipped({{"d/x.data", m_table}, {"d/x.test", m_table}}));
        QCOMPARE(testPartner({{zip}, {.member = "x.data"}}, m_job)->options.member, "d/x.test");
    }

    void findsTheTablesOfPublicArchives()
    {
        REQUIRE_REAL_DATA();
        const auto tablesIn = [&](const QString &name) {
            QStringList tables;
            for (const SourceMember &member : listMembers(realData("uci/" + name), m_job)) {
                if (member.kind == SourceMember::Kind::Table)
                    tables << member.name.section(u'/', -1);
            }
            return tables;
        };
        QCOMPARE(tablesIn("bank.zip"), QStringList({"bank-full.csv", "bank.csv"}));
        QCOMPARE(tablesIn("Bike-Sharing-Dataset.macos-rezip.zip"),
                 QStringList({"hour.csv", "day.csv"}));
        QCOMPARE(tablesIn("magic+gamma+telescope.zip"), {"magic04.data"});
        QCOMPARE(tablesIn("seeds.zip"), {"seeds_dataset.txt"});
    }
};

RIFFLE_TEST(OpenSourceTest)
#include "open_source_test.moc"
