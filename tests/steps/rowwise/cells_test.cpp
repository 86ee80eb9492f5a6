#include "steps/rowwise/applied.h"
#include "support/suite.h"

using namespace riffle;
using namespace riffle::test;

class CellStepsTest : public QObject
{
    Q_OBJECT

private slots:
    void results_data()
    {
        QTest::addColumn<QByteArray>("csv");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const char *csv, const char *kind,
                            const char *settings, const char *expected) {
            QTest::newRow(name) << QByteArray(csv) << kind << QByteArray(settings) << expected;
        };
        const char *abc = "a,b,c\n1,x,2.50\n2,y,\n";
        row("keep reorders", abc, "keep", "{'columns':['c','a']}", "c,a|2.50,1;∅,2");
        row("drop", abc, "drop", "{'columns':['b']}", "a,c|1,2.50;2,∅");
        row("rename", abc, "rename", "{'column':'b','name':'n'}", "a,n,c|1,x,2.50;2,y,∅");
        row("retype text", "a\n007\nx\n", "retype",
            "{'columns':['a'],'type':'integer','misfits':'missing'}", "a|7;∅");
        row("retype a moment", "a\n1969-12-31T23:00:00\n", "retype",
            "{'columns':['a'],'type':'date'}", "a|1969-12-31");
        row("replace text", "a\nyes.\nno\n", "replace", "{'columns':['a'],'values':{'yes.':'yes'}}",
            "a|yes;no");
        row("replace by value", "a\n-1.0\n1.50\n", "replace",
            "{'columns':['a'],'values':{'-1':'0'}}", "a|0.0;1.50");
        row("replace with a fraction", "a\n1\n2\n", "replace",
            "{'columns':['a'],'values':{'1':'0.5'}}", "a|0.5;2");
        row("trim", "a\n\" x. \"\n\"é.é\"\n", "trim", "{'columns':['a'],'also':'.'}", "a|x;é.é");
        row("mark missing", "a,b\n-200.0,n\n1.10,-200\n", "mark-missing",
            "{'columns':['a','b'],'values':['-200','n']}", "a,b|∅,∅;1.10,∅");

        const char *gaps = "a,b\n1,p\n,q\n2,\n9,q\n";
        row("mean", gaps, "fill", "{'columns':['a']}", "a,b|1,p;4.0,q;2,∅;9,q");
        row("median", gaps, "fill", "{'columns':['a'],'with':'median'}", "a,b|1,p;2.0,q;2,∅;9,q");
        row("most frequent", gaps, "fill", "{'columns':['a','b'],'with':'most-frequent'}",
            "a,b|1,p;1,q;2,q;9,q");
        row("constant", gaps, "fill", "{'columns':['a','b'],'with':'constant','value':'0'}",
            "a,b|1,p;0,q;2,0;9,q");
        row("drop missing", gaps, "drop-missing", "{}", "a,b|1,p;9,q");
        row("between", gaps, "filter", "{'column':'a','test':'between','value':'1.5','upTo':'9'}",
            "a,b|2,∅");
        row("is not", gaps, "filter", "{'column':'b','test':'is-not','value':'q'}", "a,b|1,p");
        row("drop where", gaps, "filter", "{'action':'drop','column':'b','value':'q'}",
            "a,b|1,p;2,∅");
        row("is missing", gaps, "filter", "{'column':'a','test':'missing'}", "a,b|∅,q");
        row("contains", "a\nabc\nxyz\n", "filter", "{'column':'a','test':'contains','value':'bc'}",
            "a|abc");
        row("after a date", "a\n2024-01-01\n2024-03-01\n", "filter",
            "{'column':'a','test':'above','value':'2024-02-01'}", "a|2024-03-01");
        row("first", gaps, "first", "{'rows':2}", "a,b|1,p;∅,q");

        row("date parts", "t\n2024-02-29T17:05:09\n1969-12-28T00:00:01\n", "date-parts",
            "{'columns':['t'],'parts':['year','month','weekday','yearday','hour','second']}",
            "t_year,t_month,t_weekday,t_yearday,t_hour,t_second|2024,2,3,60,17,9;1969,12,6,362,0,"
            "1");
        row("precedence", "a\n3\n", "compute", "{'name':'a','formula':'-a^2 + 2*(a - 1) - 7 % 4'}",
            "a|-8.0");
        row("functions", "u p\n0\n-5\n99\n", "compute",
            "{'name':'z','formula':'clip(log1p(\\'u p\\'), 0, 2)'}", "u p,z|0,0.0;-5,∅;99,2.0");

        row("one-hot", gaps, "one-hot", "{'columns':['b']}", "a,b=p,b=q|1,1,0;∅,0,1;2,0,0;9,0,1");
        row("other", gaps, "one-hot", "{'columns':['b'],'most':1}",
            "a,b=q,b=other|1,0,1;∅,1,0;2,0,0;9,1,0");
        row("ordinal numbers", "a\n10\n9\n10\n", "ordinal", "{'columns':['a']}", "a|1;0;1");
        row("words", "t\n\"Über, ÜBER über!\"\n", "bag-of-words", "{'columns':['t'],'features':1}",
            "t|{\"0\":3}");

        row("constant column", "a\n0.1\n0.1\n0.1\n", "scale", "{'columns':['a']}", "a|0.0;0.0;0.0");
        row("tiny column", "a\n1e-20\n3e-20\n", "scale", "{'columns':['a']}", "a|-1.0;1.0");
        row("far from zero", "a\n9999999999\n10000000001\n", "scale", "{'columns':['a']}",
            "a|-1.0;1.0");
        row("min-max", gaps, "scale", "{'columns':['a'],'method':'minmax'}",
            "a,b|0.0,p;∅,q;0.125,∅;1.0,q");
        row("robust", gaps, "scale", "{'columns':['a'],'method':'robust'}",
            "a,b|-0.25,p;∅,q;0.0,∅;1.75,q");
    }

    void results()
    {
        QFETCH(QByteArray, csv);
        QFETCH(QString, kind);
        QFETCH(QByteArray, settings);
        Applied applied(csv);
        applied.then(kind, settings);
        QTEST(applied.names() + '|' + applied.text(Cells::Texts), "expected");

        QStringList rows = applied.text(Cells::Texts).split(u';');
        QStringList shuffled = applied.then("shuffle").text(Cells::Texts).split(u';');
        rows.sort();
        shuffled.sort();
        QCOMPARE(shuffled, rows);
    }

    void containsFindsTextAtAnyPlace()
    {
        QByteArray csv = "n,t\n";
        QStringList expected;
        for (int place = 0; place < 100; ++place) {
            const QByteArray decoys = QByteArray("axc").repeated(33);
            csv += QByteArray::number(place) + ',' + decoys.left(place) + "abc"
                   + decoys.left(place % 3 * 20) + "\n-1," + decoys.left(place) + "ab\n";
            expected << QString::number(place);
        }
        Applied applied(csv);
        applied.then("filter", "{'column':'t','test':'contains','value':'abc'}");
        QCOMPARE(applied.then("keep", "{'columns':['n']}").text(), expected.join(u';'));
    }

    void countsWordsAsItHashesValues()
    {
        const auto hashed = [](const QByteArray &cells, const char *kind) {
            return Applied("t\n" + cells).then(kind, "{'columns':['t'],'features':100000}").text();
        };
        QMap<int, QString> counts;
        const QList<std::pair<QByteArray, int>> words{{"straße", 2},       {"b2", 3}, {"мир", 1},
                                                      {"unremarkable", 1}, {"x", 1},  {"y", 1}};
        for (const auto &[word, count] : words) {
            const QString place = hashed(word, "hash").section(u'"', 1, 1);
            counts[place.toInt()] = QStringLiteral("\"%1\":%2").arg(place).arg(count);
        }
        QCOMPARE(hashed("STRAßE b2—МИР B2 unremarkable x\ufeffy_straße.b2\n-\n", "bag-of-words"),
                 '{' + counts.values().join(u',') + "};{}");
    }

    void refusals_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *kind, const char *settings, const char *message) {
            QTest::newRow(message) << kind << QByteArray(settings) << message;
        };
        row("drop", "{'colums':['a']}", "no setting “colums”");
        row("drop", "{'columns':['a','b','w','v']}", "leave no columns");
        row("scale", "{'columns':['a'],'method':'z'}", "one of standard, minmax");
        row("scale", "{'columns':['b']}", "“b” is of type text");
        row("scale", "{'columns':['a'],'weight':'w'}", "weight -1 is negative");
        row("scale", "{'columns':['a'],'weight':'v'}", "weight is missing");
        row("rename", "{'column':'a','name':'b'}", "another column has it");
        row("retype", "{'columns':['b'],'type':'real'}", "“x” does not fit");
        row("filter", "{'column':'a','value':'soon'}", "“soon” does not fit");
        row("compute", "{'name':'z','formula':'(a + 1'}", "closing bracket at character 7");
        row("compute", "{'name':'z','formula':'clip(a)'}", "no function “clip” of 1 value");
        row("split", "{'train':0}", "training share above 0");
    }

    void refusals()
    {
        QFETCH(QString, kind);
        QFETCH(QByteArray, settings);
        QFETCH(QString, message);
        Applied applied("a,b,w,v\n1,x,1,\n2,y,-1,1\n");
        VERIFY_CONTAINS(messageFrom([&] { applied.then(kind, settings).text(); }), message);
    }

    void fitsOnTrainingRowsAlone()
    {
        Applied applied("a,c\n1,p\n3,q\n");
        applied.testFile = "c,a\nnew,100.5\nq,\n";
        applied.then("test-file", "{'file':{'paths':['test']}}")
            .then("fill", "{'columns':['a']}")
            .then("scale", "{'columns':['a']}")
            .then("one-hot", "{'columns':['c']}");
        QCOMPARE(applied.text(), "-1.0,1,0,train;1.0,0,1,train;98.5,0,0,test;0.0,0,1,test");
    }

    void keepsUpdatesOrRefitsItsParameters()
    {
        Step scale = Applied("a\n1\n").then("scale", "{'columns':['a']}").last;
        QCOMPARE(Applied("a\n5\n").then(scale).text(), "4.0");
        QCOMPARE(Applied("a\n5\n").then(scale, Fitting::Refit).text(), "0.0");
        for (const char *oneRow : {"a\n1\n", "a,b\n,x\n", "a\n5\n", "a\n5\n"})
            scale = Applied(oneRow).then(scale, Fitting::Update).last;
        QCOMPARE(Applied("a\n3\n7\n").then(scale).text(), "0.0;2.0");

        const Step fill = Applied("a\n1\n2\n").then("fill", "{'columns':['a']}").last;
        QCOMPARE(Applied("a,b\n6,x\n,x\n").then(fill, Fitting::Update).text(), "6.0,x;3.0,x");
        const Step ordinal = Applied("a\nx\ny\n").then("ordinal", "{'columns':['a']}").last;
        QCOMPARE(Applied("a\ny\nz\n").then(ordinal, Fitting::Update).text(), "1;-1");
        const Step robust =
            Applied("a\n1\n").then("scale", "{'columns':['a'],'method':'robust'}").last;
        VERIFY_CONTAINS(messageFrom([&] { Applied("a\n2\n").then(robust, Fitting::Update); }),
                        "cannot be updated");
    }

    void previewsTheFirstRowsAsSpelled()
    {
        Job job;
        Applied applied(previewOf(*Applied("a\n1.50\n2.50\n3.50\n").table, job, 2));
        QCOMPARE(applied.then("filter", "{'column':'a','test':'above','value':'2'}")
                     .then("shuffle")
                     .text(Cells::Texts),
                 "2.50");
    }
};

RIFFLE_TEST(CellStepsTest)
#include "cells_test.moc"
