#include "support/table_folder.h"

#include <QProcess>

using namespace riffle;
using namespace riffle::test;

class ArffTest : public QObject
{
    Q_OBJECT

    TableFolder m_folder;

    /// Attributes are separated by semicolons.
    QString make(QByteArray attributes, const QByteArray &rows) const;
    /// Has Weka load the file and write it again.
    QString throughWeka(const QString &name) const;

private slots:
    void readsRows_data();
    void readsRows();
    void namesWhatIsWrong_data();
    void namesWhatIsWrong();
    void aTrailingCommaIsNotedWithItsLine();
    void badRowsCanBeSetAside();
    void lateRowsReviseTheSchemaOnce();
    void wideSparseRowsComeInSmallBatches();
    void recordsKeepTheirSpelling();
    void numbersKeepTheirSpellingWhereWekaReadsIt();
    void columnOptionsApply();
    void timesThatWekaWouldCutAreWrittenAsStrings();
    void lateRowsShapeTheHeader_data();
    void lateRowsShapeTheHeader();
    void wekaReadsAwkwardValues();
    void wekaReadsSparseRows();
    void wekaReadsRealTables_data();
    void wekaReadsRealTables();
    void readsRealFiles_data();
    void readsRealFiles();
};

QString ArffTest::make(QByteArray attributes, const QByteArray &rows) const
{
    return m_folder.write("t.arff", "@relation t\n@attribute "
                                        + attributes.replace(";", "\n@attribute ") + "\n@data\n"
                                        + rows);
}

QString ArffTest::throughWeka(const QString &name) const
{
    QProcess weka;
    weka.start("java", {"-Dfile.encoding=UTF-8", "-Duser.timezone=UTC", "-XX:TieredStopAtLevel=1",
                        "-cp", "/usr/share/java/weka.jar", "weka.core.converters.ArffLoader",
                        m_folder.pathOf(name)});
    weka.waitForFinished(-1);
    return m_folder.write("weka.arff", weka.readAllStandardOutput());
}

void ArffTest::readsRows_data()
{
    QTest::addColumn<QByteArray>("attributes");
    QTest::addColumn<QByteArray>("rows");
    QTest::addColumn<QString>("expected");
    const auto add = [](const char *name, const QByteArray &attributes, const QByteArray &rows,
                        const QString &expected) {
        QTest::newRow(name) << attributes << rows << expected;
    };
    add("quoted labels", R"(c {'x,y','it\'s'})", "'it\\'s'\n\"x,y\"\n", "it's / x,y");
    add("sparse", "n numeric;c {lo,hi}", "{0 4}\n{1 hi}\n{0 ?}\n{}\n",
        "4.0|lo / 0.0|hi / ∅|lo / 0.0|lo");
    add("sparse string and date", "s string;d date yyyy", "{}\n{0 a,1 2001}",
        "|1970-01-01 / a|2001-01-01");
    add("trailing comma", "n integer;c {lo,hi}", "6,hi,\n", "6|hi");
    add("blanks separate", "a real;b string", "1 x\n2\t'y z'\n3 ,, w\r\n",
        "1.0|x / 2.0|y z / 3.0|w");
    add("comments", "a integer;b string", "%1,2\n1,x % why\n\n2,'5%'\n", "1|x / 2|5%");
    add("comment shaped like a row", "a string;b string", "%x,y\np,q\n", "p|q");
    add("question marks", "s string", "?\n'?'\n''\n", "∅ / ? / ");
    add("escapes", "s string", R"('a\tb\\\101\351\%\d\\')", "a\tb\\Aé%d\\");
    add("both quotes", "a string;b string", "\"O'B, x\",'say \"y, z\"'\n", "O'B, x|say \"y, z\"");
    add("spellings of numbers", "x numeric", "007\n+1.5\nNaN\n-Infinity\n'2'\n1E2\n",
        "7.0 / 1.5 / ∅ / -inf / 2.0 / 100.0");
    add("integer with a fraction", "x integer [0,9]", "1\n2.5\n", "1.0 / 2.5");
    add("integers past a double", "a integer;b numeric", "9007199254740993,9007199254740993\n",
        "9007199254740993|9007199254740993");
    add("weights", "n integer", "1,{0.5}\n2\n{0 3}, {2}\n", "1|0.5 / 2|1.0 / 3|2.0");
    add("default date", "d date", "2001-04-03T12:12:12\n2001-04-03T12:12:12Z\n",
        "2001-04-03T12:12:12 / 2001-04-03T12:12:12");
    add("date with names", "d date \"EEE, d MMM yy h:mm a Z\"", "'Tue, 3 April 01 12:05 AM -0130'",
        "2001-04-03T01:35:00");
    add("date without gaps", "d date yyyyMMddHHmmss.SSS", "20010403121212.250",
        "2001-04-03T12:12:12.250");
    add("date by weeks", "d date yyyy-ww", "2001-14", "2001-14");
    add("nested relations", "r relational;q relational;x real\n@end q\n@end r;n integer",
        "'1\\n2',3", "1\n2|3");
}

void ArffTest::readsRows()
{
    QFETCH(QByteArray, attributes);
    QFETCH(QByteArray, rows);
    QFETCH(QString, expected);
    QCOMPARE(joined(m_folder.rows(make(attributes, rows))), expected);
}

void ArffTest::namesWhatIsWrong_data()
{
    QTest::addColumn<QByteArray>("attributes");
    QTest::addColumn<QByteArray>("rows");
    QTest::addColumn<QString>("place");
    QTest::addColumn<QString>("cause");
    const auto add = [](const QByteArray &attributes, const QByteArray &rows, const QString &place,
                        const char *cause) {
        QTest::newRow(cause) << attributes << rows << place << QString(cause);
    };
    add("s string", "a\nb c\n", "line 5", "Expected 1 value but found 2");
    add("a real;b real", "1,\n", "line 5", "Expected 2 values but found 1");
    add("c {a,b}", "a\nz\nb c\n", "line 5", "“z” is not one of the declared labels");
    add("x real", "1\n1.2.3\n", "line 5", "“1.2.3” is not a number");
    add("d date yyyy-MM-dd", "2023-02-30\n", "line 4", "no date of the form yyyy-MM-dd");
    add("s string", "'a\nb'\n", "line 4", "quote is not closed");
    add("a real;b real", "{1 1,0 1}\n", "line 5", "indices must rise");
    add("s string", "caf\xe9\n", "line 4", "UTF-8");
    add("c {a,a}", "", "line 2", "declared twice");
    add("my name real", "", "line 2", "needs quotes");
}

void ArffTest::namesWhatIsWrong()
{
    QFETCH(QByteArray, attributes);
    QFETCH(QByteArray, rows);
    QFETCH(QString, place);
    QFETCH(QString, cause);
    const QString message = messageFrom([&] { m_folder.rows(make(attributes, rows)); });
    VERIFY_CONTAINS(message, place);
    VERIFY_CONTAINS(message, cause);
}

void ArffTest::aTrailingCommaIsNotedWithItsLine()
{
    const auto source = m_folder.open(make("n numeric;c {lo,hi}", "5,lo\n6,hi,\n"));
    rowsOf(*source);
    VERIFY_CONTAINS(joined(source->notes()), "Line 6 ends in a comma");
}

void ArffTest::badRowsCanBeSetAside()
{
    const auto source = m_folder.open(make("n integer;c {a}", "1,a\nx,a\n2\n3,b\n4,a\n"),
                                      {.badRows = BadRows::SetAside});
    QCOMPARE(joined(rowsOf(*source)), "1|a / 4|a");
    QStringList aside;
    source->listBadRows([&](const BadRow &row) {
        aside << QString::number(row.place.line) + u':' + QString::fromStdString(row.text);
    });
    QCOMPARE(aside, QStringList({"6:x,a", "7:2", "8:3,b"}));
}

void ArffTest::lateRowsReviseTheSchemaOnce()
{
    const auto source =
        m_folder.open(make("n integer", QByteArray("1\n").repeated(200'000) + "2.5\n3,{4}\n"));
    QCOMPARE(columnsOf(*source), QStringList{"n:integer"});
    Job job;
    const auto scan = [&] {
        source->scan(job, {}, [](const Batch &, std::size_t) { return Commit(); });
    };
    QVERIFY_THROWS_EXCEPTION(GuessRevised, scan());
    scan();
    QCOMPARE(columnsOf(*source), QStringList({"n:real", "weight:real"}));
    QCOMPARE(source->schema()->weight, 1U);
    QCOMPARE(fetchRows(*source, job, 200'001, 1, Cells::Values)->column(1).reals[0], 4.0);
}

void ArffTest::wideSparseRowsComeInSmallBatches()
{
    QByteArray attributes = "a0 real";
    for (int i = 1; i < 2000; ++i)
        attributes += ";a" + QByteArray::number(i) + " real";
    const QByteArray dense = QByteArray("0,").repeated(1999) + "0\n";
    const auto source = m_folder.open(
        make(attributes, dense.repeated(40) + QByteArray("{1999 2}\n").repeated(1500)));
    Job job(1);
    double sum = 0;
    std::size_t largest = 0;
    source->scan(job, {}, [&](const Batch &batch, std::size_t) {
        Column scratch;
        for (const double value : batch.values(1999, scratch).reals)
            sum += value;
        largest = std::max(largest, batch.rows());
        return Commit();
    });
    QCOMPARE(sum, 3000.0);
    QCOMPARE(largest, 500U);
    m_folder.save(*source, "wide.arff");
    QVERIFY(m_folder.content("wide.arff").endsWith("\n{1999 2}\n"));
}

void ArffTest::recordsKeepTheirSpelling()
{
    const auto source = m_folder.open(make("x numeric;s string", "1.50,'a b'\n{0 2}\n"));
    Job job(1);
    std::vector<std::string> lines;
    source->scan(job, {}, [&](const Batch &batch, std::size_t) {
        Column scratch;
        for (const std::string_view record : batch.records(scratch))
            lines.emplace_back(record);
        return Commit();
    });
    const std::vector<std::string_view> reversed(lines.rbegin(), lines.rend());
    const auto batch = source->unpack(reversed);
    Column scratch;
    QCOMPARE(batch->texts(0, scratch).texts[1], "1.50");
    QCOMPARE(batch->values(1, scratch).texts[1], "a b");
}

void ArffTest::numbersKeepTheirSpellingWhereWekaReadsIt()
{
    m_folder.write("t.csv", "a;b;c\n1.50;2,5;inf\n3;0,25;1e3\n");
    m_folder.convert("t.csv", "out.arff");
    QVERIFY(m_folder.content("out.arff").endsWith("@data\n1.50,2.5,Infinity\n3,0.25,1e3\n"));
}

void ArffTest::columnOptionsApply()
{
    const ReadOptions options{.missing = {"-9"},
                              .columns = {{"c", {.name = "count", .type = Type::Integer}}}};
    const auto source = m_folder.open(make("x numeric;c {1,2}", "-9.0,1\n3,2\n"), options);
    QCOMPARE(joined(rowsOf(*source)), "∅|1 / 3.0|2");
    QCOMPARE(joined(rowsOf(*source, Cells::Texts)), "∅|1 / 3|2");
    QCOMPARE(columnsOf(*source), QStringList({"x:real", "count:integer"}));
    VERIFY_CONTAINS(messageFrom([&] { m_folder.rows(make("c {a}", "a\n"), options); }),
                    "“a” cannot be read as integer");
}

void ArffTest::timesThatWekaWouldCutAreWrittenAsStrings()
{
    m_folder.write("t.csv", "t,n\n2020-01-01T00:00:00.000001,1\n");
    VERIFY_CONTAINS(joined(m_folder.convert("t.csv", "out.arff").notes), "written as strings");
    QCOMPARE(joined(m_folder.rows("out.arff")), "2020-01-01T00:00:00.000001|1");
}

void ArffTest::lateRowsShapeTheHeader_data()
{
    QTest::addColumn<QByteArray>("late");
    QTest::addColumn<QString>("declared");
    QTest::addColumn<QString>("first");
    QTest::addColumn<QString>("note");
    const QString plain = "b,2020-01-01T00:00:00,1";
    QTest::newRow("nothing new") << QByteArray("b,2020-01-02T00:00:00,2") << "k {b}" << plain << "";
    QTest::newRow("label") << QByteArray("a,2020-01-01T00:00:00,1") << "k {a,b}" << plain << "";
    QTest::newRow("milliseconds") << QByteArray("b,2020-01-01T00:00:00.250,1") << "ss.SSS"
                                  << "b,2020-01-01T00:00:00.000,1"
                                  << "";
    QTest::newRow("huge integer") << QByteArray("b,2020-01-01T00:00:00,9007199254740993")
                                  << "n integer" << plain << "Weka will round";
}

void ArffTest::lateRowsShapeTheHeader()
{
    QFETCH(QByteArray, late);
    QFETCH(QString, declared);
    QFETCH(QString, first);
    QFETCH(QString, note);
    const TableFolder folder;
    folder.write("t.csv",
                 "k,t,n\n" + QByteArray("b,2020-01-01T00:00:00,1\n").repeated(100'000) + late);
    const Written written = folder.convert("t.csv", "out.arff");
    QCOMPARE(written.rows, 100'001U);
    VERIFY_CONTAINS(joined(written.notes), note);
    const QString text = folder.content("out.arff");
    VERIFY_CONTAINS(text.left(200), declared);
    VERIFY_CONTAINS(text.left(200), "@data\n" + first + u'\n');
    QVERIFY(text.endsWith(late + '\n'));
}

void ArffTest::wekaReadsAwkwardValues()
{
    make(
        R"('a b' {z,'it\'s','?','x,y','é'};s string;d date "yyyy-MM-dd'T'HH:mm:ss.SSS";day date yyyy-MM-dd;x real;n integer)",
        R"(z,'50% {a}\n\t\\ "q"',2001-04-03T12:12:12.000,1999-12-31,-Infinity,-3,{0.5}
'?','',2001-04-03T12:12:12.250,?,0.125,?
'é',?,?,2000-02-29,?,7,{2}
)");
    m_folder.convert("t.arff", "out.arff");
    QCOMPARE(m_folder.schema("out.arff"), m_folder.schema("t.arff"));
    Rows rows =
        m_folder.rows(throughWeka("out.arff"), {.columns = {{"n", {.type = Type::Integer}}}});
    QCOMPARE(rows, m_folder.rows("t.arff"));
    QCOMPARE(m_folder.schema("weka.arff")[0], m_folder.schema("t.arff")[0]);
}

void ArffTest::wekaReadsSparseRows()
{
    m_folder.write("t.svm", "1 2:0.5 150:3\n0\n");
    m_folder.convert("t.svm", "out.arff");
    QVERIFY(m_folder.content("out.arff").endsWith("@data\n{1 0.5,149 3.0,150 1}\n{}\n"));
    const Rows rows = m_folder.rows(throughWeka("out.arff"));
    QCOMPARE(rows[0].mid(148), QStringList({"0.0", "3.0", "1.0"}));
}

void ArffTest::wekaReadsRealTables_data()
{
    QTest::addColumn<QString>("name");
    QTest::newRow("iris") << "uci/iris.data";
    QTest::newRow("adult") << "uci/adult.data";
}

void ArffTest::wekaReadsRealTables()
{
    REQUIRE_REAL_DATA();
    QFETCH(QString, name);
    m_folder.convert(realData(name), "out.arff");
    ReadOptions sameTypes;
    for (const Field &field : m_folder.schema("out.arff").fields)
        sameTypes.columns[field.name].type = field.type;
    QCOMPARE(m_folder.rows(throughWeka("out.arff"), sameTypes), m_folder.rows(realData(name)));
    QCOMPARE(m_folder.schema("weka.arff").fields.back().type, Type::Category);
}

void ArffTest::readsRealFiles_data()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<int>("rows");
    QTest::addColumn<int>("columns");
    QTest::addColumn<QString>("start");
    QTest::newRow("airline") << "airline" << 144 << 2 << "112.0|1949-01-01 / 118.0|1949-02-01";
    QTest::newRow("credit") << "credit-g" << 1000 << 21
                            << "<0|6.0|critical/other existing credit|radio/tv|1169.0";
    QTest::newRow("iris") << "iris" << 150 << 5 << "5.1|3.5|1.4|0.2|Iris-setosa";
    QTest::newRow("labor") << "labor" << 57 << 17 << "1.0|5.0|∅|∅|∅|40.0|∅|∅|2.0|∅|11.0|average";
    QTest::newRow("sparse") << "openml_australian_sparse" << 85 << 15 << "-1|1.0|-0.7494737";
    QTest::newRow("titanic")
        << "openml_titanic" << 1309 << 14
        << "1.0|1|Allen, Miss. Elisabeth Walton|female|29.0|0.0|0.0|24160|211.3375|B5|S|2|∅|St "
           "Louis, MO";
    QTest::newRow("dates") << "scipy_dates" << 6 << 5
                           << "1999-01-01|1999-01-01|1999-01-31|1999-01-31T00:01:00|∅";
    QTest::newRow("relational") << "scipy_relational" << 6 << 1
                                << "1999-01-31\t1\n1935-11-27\t10 / ";
    QTest::newRow("weather") << "weather.nominal" << 14 << 5 << "sunny|hot|high|FALSE|no";
}

void ArffTest::readsRealFiles()
{
    REQUIRE_REAL_DATA();
    QFETCH(QString, name);
    QFETCH(QString, start);
    const QString path = realData("arff/" + name + ".arff");
    const Rows rows = m_folder.rows(path);
    QTEST(int(rows.size()), "rows");
    QTEST(int(rows[0].size()), "columns");
    QCOMPARE(joined(rows).left(start.size()), start);

    for (const char *encoding : {"avro", "avro-json"}) {
        m_folder.convert(path, "between.avro", {}, encoding);
        m_folder.convert("between.avro", "back.arff");
        QCOMPARE(m_folder.schema("back.arff"), m_folder.schema(path));
        QCOMPARE(m_folder.rows("back.arff"), rows);
    }
}

RIFFLE_TEST(ArffTest)
#include "arff_test.moc"
