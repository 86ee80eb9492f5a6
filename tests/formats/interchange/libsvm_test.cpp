#include "formats/survey/spread_tensors.h"
#include "support/table_folder.h"

using namespace riffle;
using namespace riffle::test;

class LibsvmTest : public QObject
{
    Q_OBJECT

    TableFolder m_folder;

private slots:
    void readsAndWritesRows_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QByteArray>("written");
        const auto add = [](const char *name, const QByteArray &text, const QString &rows,
                            const QByteArray &written = {}) {
            QTest::newRow(name) << text << rows << (written.isEmpty() ? text : written);
        };
        add("from one", "1 1:0.5 3:-2\n-1\n", R"(1|{"0":0.5,"2":-2} / -1|{})");
        add("from zero", "1 2:1\n0 0:4\n", R"(1|{"2":1} / 0|{"0":4})");
        add("real labels", "0.5 1:1\n2.0 1:0\n", R"(0.5|{"0":1} / 2.0|{"0":0})");
        add("queries", "3 qid:7 1:1\n", R"(3|7|{"0":1})");
        add("several labels", "1,2 1:1\n 2:1\n", R"(1,2|{"0":1} / ∅|{"1":1})");
        add("a million features", "1 1000000:1\n", R"(1|{"999999":1})");
        add("as typed", "# about\r\n+1\t2:1e-1  1:+3 # why\r\n\r\n", R"(1|{"0":3,"1":0.1})",
            "+1 1:3 2:0.1\n");
    }
    void readsAndWritesRows()
    {
        QFETCH(QByteArray, text);
        QTEST(joined(m_folder.rows(m_folder.write("no-ending", text))), "rows");
        m_folder.convert("no-ending", "out.svm");
        QTEST(m_folder.content("out.svm"), "written");
        for (const char *encoding : {"avro", "avro-json"}) {
            m_folder.convert("no-ending", "between.avro", {}, encoding);
            m_folder.convert("between.avro", "out.svm");
            QCOMPARE(m_folder.schema("out.svm"), m_folder.schema("no-ending"));
            QTEST(joined(m_folder.rows("out.svm")), "rows");
        }
    }

    void otherTextIsNotTakenForIt()
    {
        for (const char *text : {"1 12:30\n2 13:45\n", "1\n2\n", "at,n\n1:2,3\n", "10:30:00 5\n"})
            QCOMPARE(m_folder.open(m_folder.write("t.txt", text))->format(), "csv");
    }

    void lateRowsDecideWidthAndBase()
    {
        m_folder.write("t.svm", QByteArray("1 2:1\n").repeated(60'000) + "0.5 0:1 9:1\n");
        const Rows rows = m_folder.rows("t.svm");
        QCOMPARE(joined(Rows{rows.first(), rows.last()}), R"(1.0|{"2":1} / 0.5|{"0":1,"9":1})");
        QCOMPARE(m_folder.schema("t.svm")[1].shape, std::vector<std::size_t>{10});
    }

    void aLateIndexCountsWhereverItStands()
    {
        const QByteArray early = QByteArray("1 2:1\n").repeated(60'000);
        m_folder.write("t.svm", early + "1 5:1 # 70:1\n" + early + "1 9:1 3:1\n");
        QCOMPARE(joined(Rows{m_folder.rows("t.svm").last()}), R"(1|{"2":1,"8":1})");
        Job job;
        const auto source = m_folder.open("t.svm");
        withRestart(
            [&] { source->scan(job, {}, [](const Batch &, std::size_t) { return Commit(); }); });
        QCOMPARE((*source->schema())[1].shape, std::vector<std::size_t>{9});
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QByteArray>("line");
        QTest::newRow("The value “x” is not a number") << QByteArray("1 2:x");
        QTest::newRow("Expected index:value but found “7”") << QByteArray("1 7");
        QTest::newRow("The label “yes” is not a number") << QByteArray("yes 1:1");
        QTest::newRow("index occurs twice") << QByteArray("1 2:1 2:3");
        QTest::newRow("larger than the limit") << QByteArray("1 99999999999:1");
    }
    void namesWhatIsWrong()
    {
        QFETCH(QByteArray, line);
        m_folder.write("t.svm", "1 1:1\n" + line + "\n2 1:2\n");
        const QString message = messageFrom([&] { m_folder.rows("t.svm"); });
        VERIFY_CONTAINS(message, "line 2");
        VERIFY_CONTAINS(message, QTest::currentDataTag());
        QCOMPARE(joined(m_folder.rows("t.svm", {.badRows = BadRows::SetAside})),
                 R"(1|{"0":1} / 2|{"0":2})");
    }

    void classesAreNumberedAndTheWidthIsKept()
    {
        m_folder.write("t.csv", "a,b,kind\n1.5,0,y\n0,0,x\n");
        VERIFY_CONTAINS(joined(m_folder.convert("t.csv", "t.svm").notes), "0 for “x”, 1 for “y”");
        QCOMPARE(m_folder.content("t.svm"), "1 1:1.5 2:0\n0\n");
    }

    void wideRowsAreExpandedAFewAtATime()
    {
        m_folder.write("t.svm", QByteArray("1 2:0.5\n").repeated(24) + "0 100000:2\n");
        Job job;
        std::vector<std::size_t> sizes;
        scanToExpand(*m_folder.open("t.svm"), job, {}, [&](const Batch &batch, std::size_t) {
            sizes.push_back(batch.rows());
            return Commit();
        });
        QCOMPARE(sizes, std::vector<std::size_t>({10, 10, 5}));
        m_folder.convert("t.svm", "t.csv");
        const QByteArrayList lines = m_folder.content("t.csv").trimmed().split('\n');
        QCOMPARE(lines.size(), 26);
        QVERIFY(lines[24].startsWith("1,0,0.5,0,") && lines[25].endsWith(",0,2.0"));
    }

    void whatItCannotHoldIsRefused()
    {
        m_folder.write("t.csv", "note,n,id,y\na,1,9007199254740993,1\nb,,1,0\n");
        VERIFY_CONTAINS(
            messageFrom([&] { m_folder.convert("t.csv", "refused.svm"); }),
            "“note” holds text; “n” has 1 missing value, the first in row 2; “id” holds integers");
        QVERIFY(!m_folder.entries().contains("refused.svm"));
    }

    void lateRowsAreHeldToTheSameRules()
    {
        const QByteArray early = "a,b,y\n" + QByteArray("1,0,1\n").repeated(100'000);
        m_folder.write("t.csv", early + "1,5,0\n");
        m_folder.convert("t.csv", "late.svm");
        QCOMPARE(m_folder.content("late.svm"),
                 QByteArray("1 1:1\n").repeated(100'000) + "0 1:1 2:5\n");

        m_folder.write("t.csv",
                       QByteArray(early).replace(",0,", ",2,") + ",5,0\n1,9007199254740993,0\n");
        VERIFY_CONTAINS(messageFrom([&] { m_folder.convert("t.csv", "refused.svm"); }),
                        "“a” has 1 missing value, the first in row 100,001; “b” holds integers");
        QVERIFY(!m_folder.entries().contains("refused.svm"));
    }

    void readsHeartScale()
    {
        REQUIRE_REAL_DATA();
        const QString path = realData("svmlight/heart_scale");
        QCOMPARE(m_folder.rows(path).size(), 270);
        QCOMPARE(m_folder.schema(path)[1].shape, std::vector<std::size_t>{13});
        m_folder.convert(path, "out.svm");
        QCOMPARE(m_folder.content("out.svm").simplified(), contentOf(path).simplified());
    }
};

RIFFLE_TEST(LibsvmTest)
#include "libsvm_test.moc"
