#include "formats/sqlite/database_folder.h"
#include "formats/sqlite/writing/import.h"

using namespace riffle;
using namespace riffle::test;
using sqlite::IfTableExists;

class SqliteImportTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<DatabaseFolder> m_folder;

    void importPaths(const QStringList &paths, IfTableExists ifExists = IfTableExists::Stop)
    {
        Job job;
        QList<SourceSpec> specs;
        for (const QString &path : paths)
            specs << SourceSpec{{path}};
        sqlite::importTables(sqlite::planImport(specs, job), m_folder->database(), ifExists, job,
                             [](const auto &...) {});
    }

    void importFiles(const Files &files, IfTableExists ifExists = IfTableExists::Stop)
    {
        QStringList paths;
        for (const auto &[name, content] : files)
            paths << m_folder->write(name, content);
        importPaths(paths, ifExists);
    }

    QString shell(const QString &sql) const { return m_folder->shell(sql); }

private slots:
    void init() { m_folder = std::make_unique<DatabaseFolder>(); }

    void storesEachTypeAndNull()
    {
        importFiles({{"t.csv", "n,x,c,big,when,ok,note\n1,0.5,0042,36893488147419103233,2024-01-02 "
                               "03:04:05,true,\"\"\n"
                               "?,1e3,0107,36893488147419103234,,false,\n"}});
        QCOMPARE(shell("SELECT group_concat(type) FROM pragma_table_info('t')"),
                 "INTEGER,REAL,TEXT,TEXT,TEXT,INTEGER,TEXT");
        QCOMPARE(shell(".mode quote\nSELECT * FROM t"),
                 "1,0.5,'0042','36893488147419103233','2024-01-02 03:04:05',1,''\n"
                 "NULL,1000.0,'0107','36893488147419103234',NULL,0,NULL");
    }

    void typesComeFromEveryRow()
    {
        const QByteArray start = "n\n" + QByteArray("51\n").repeated(200'000);
        importFiles({{"a.csv", start + "3.75\n"}, {"b.csv", start + "K51\n"}});
        QCOMPARE(shell("SELECT typeof(n), count(*) FROM a GROUP BY 1; SELECT typeof(n), count(*) "
                       "FROM b GROUP BY 1; PRAGMA integrity_check"),
                 "real|200001\ntext|200001\nok");
    }

    void takesAnyNames()
    {
        importFiles({{"sqlite_%1 \"x\".csv", "x,X,select,\"a\"\"); DROP--\"\n1,2,3,4\n"},
                     {"u.data", "k\n1\n"},
                     {"u.test", "k\n2\n"}});
        QCOMPARE(shell("SELECT name FROM sqlite_master"), "_sqlite_%1 \"x\"\nu_data\nu_test");
        QCOMPARE(shell("SELECT group_concat(name) FROM pragma_table_info('_sqlite_%1 \"x\"')"),
                 "x,X_2,select,a\"); DROP--");
    }

    void refusesTooManyColumnsBeforeAnyWork()
    {
        const auto table = [](int columns) {
            return QByteArrayList(columns, "1").join(',') + '\n';
        };
        VERIFY_CONTAINS(messageFrom([&] {
                            importFiles({{"a.csv", table(2)}, {"wide.csv", table(2001)}});
                        }),
                        "SQLite holds at most 2");
        QCOMPARE(m_folder->entries(), QStringList({"a.csv", "wide.csv"}));
        importFiles({{"wide.csv", table(2000)}});
        QCOMPARE(shell("SELECT column2000 FROM wide"), "1");
    }

    void indexesKeysOnce()
    {
        const Files files{{"t.csv", "id,user_id,shop_ID_hash,valid\n1,2,a,3\n"}};
        importFiles(files);
        importFiles(files, IfTableExists::Append);
        QCOMPARE(shell("SELECT name FROM sqlite_master WHERE type = 'index'"),
                 "t_by_id\nt_by_user_id\nt_by_shop_ID_hash");
    }

    void replacesOrAppendsOnlyWhenTold()
    {
        importFiles({{"t.csv", "k,v\n1,a\n"}});
        VERIFY_CONTAINS(messageFrom([&] {
                            importFiles({{"T.csv", "k,v\n2,b\n"}});
                        }),
                        "already has a table");
        importFiles({{"t.csv", "V,k\n1.50,2\n"}}, IfTableExists::Append);
        QCOMPARE(shell("SELECT * FROM t"), "1|a\n2|1.50");
        VERIFY_CONTAINS(messageFrom([&] {
                            importFiles({{"t.csv", "k,w\n3,4\n"}}, IfTableExists::Append);
                        }),
                        "no column “w”");
        VERIFY_CONTAINS(messageFrom([&] {
                            importFiles({{"t.csv", "k,v\n007,4\n"}}, IfTableExists::Append);
                        }),
                        "would change the value");
        importFiles({{"t.csv", "z\n9\n"}}, IfTableExists::Replace);
        QCOMPARE(shell("SELECT * FROM t"), "9");
    }

    void aFailureChangesNothing()
    {
        const Files files{{"t.csv", "k\n5\n"},
                          {"bad.csv", "a,b\n" + numberLines(3'000'000) + "1,2,3\n4,5\n"}};
        QVERIFY(errorFrom([&] { importFiles(files); }));
        QCOMPARE(m_folder->entries(), QStringList({"bad.csv", "t.csv"}));

        shell("CREATE TABLE t(k); INSERT INTO t VALUES (1)");
        const QByteArray before = contentOf(m_folder->database());
        QVERIFY(errorFrom([&] { importFiles(files, IfTableExists::Replace); }));
        QCOMPARE(contentOf(m_folder->database()), before);
        QCOMPARE(m_folder->entries().size(), 3);
    }

    void leavesAFileThatIsNoDatabase()
    {
        m_folder->write(QFileInfo(m_folder->database()).fileName(), "precious");
        VERIFY_CONTAINS(messageFrom([&] {
                            importFiles({{"t.csv", "k\n1\n"}}, IfTableExists::Replace);
                        }),
                        "not a database");
        QCOMPARE(contentOf(m_folder->database()), "precious");
    }

    void whatIsWrittenReadsBack()
    {
        Job job;
        const auto source = openSource(
            {{m_folder->write(
                "t.csv",
                "n,x,day,t\n"
                    + QByteArray("-1,0.1,2020-03-04,é\n,1e-300,,\"a\nb\"\n").repeated(777))}},
            job);
        QCOMPARE(formatForOutput(m_folder->database())
                     .write(*source, m_folder->database(), {}, job)
                     .rows,
                 1554U);
        QCOMPARE(rowsOf(*m_folder->open()), rowsOf(*source));
        QCOMPARE(columnsOf(*m_folder->open()), columnsOf(*source));
    }

    void joinsTheBikeSharingTablesInChunks()
    {
        REQUIRE_REAL_DATA();
        importPaths({realData("uci/Bike-Sharing-Dataset.zip")});
        QCOMPARE(shell("SELECT name FROM sqlite_master"), "day\nhour");
        const auto joined = m_folder->open({.query = "SELECT H.*, D.cnt AS day_cnt FROM hour AS H "
                                                     "INNER JOIN day AS D ON H.dteday = D.dteday"});
        QCOMPARE(joined->schema()->size(), 18U);
        Job job;
        QList<std::size_t> chunks;
        while (const std::size_t rows =
                   fetchRows(*joined, job, std::uint64_t(chunks.size()) * 2500, 2500, Cells::Values)
                       ->rows())
            chunks << rows;
        QCOMPARE(chunks, QList<std::size_t>(6, 2500) << 2379);
    }
};

RIFFLE_TEST(SqliteImportTest)
#include "import_test.moc"
