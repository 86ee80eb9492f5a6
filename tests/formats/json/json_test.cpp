#include "formats/format.h"
#include "formats/json/json_source.h"
#include "formats/open_source.h"
#include "storage/open_input.h"
#include "support/files.h"
#include "support/python.h"
#include "support/suite.h"
#include "support/tables.h"

#include <QRandomGenerator>

using namespace riffle;
using namespace riffle::test;

class JsonTest : public QObject
{
    Q_OBJECT

    Folder m_folder;
    Job m_job;

    std::shared_ptr<Source> open(const QByteArray &text, const ReadOptions &options = {},
                                 std::size_t blockBytes = 0)
    {
        return json::open(openFile(m_folder.write("t.json", text), m_job), options, m_job,
                          blockBytes);
    }

    Written write(Source &source)
    {
        const QString path = m_folder.filePath("out.jsonl");
        return withRestart(
            [&] { return formatForOutput(path).write(source, path, {.overwrite = true}, m_job); });
    }
    QByteArray written() const { return contentOf(m_folder.filePath("out.jsonl")); }

private slots:
    void reads_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QStringList>("columns");
        QTest::addColumn<Rows>("rows");
        const auto row = [](const char *name, QByteArray text, const QString &columns,
                            const Rows &rows) {
            QTest::newRow(name) << text.replace('\'', '"') << columns.split(u' ') << rows;
        };
        const Rows two{{"1", "x}"}, {"2", "\\\"]"}};
        row("lines",
            R"({'a':1,'b':'x}'})"
            "\r\n\n"
            R"( { 'b' : '\\\']' , 'a' : 2 })",
            "a:integer b:text", two);
        row("array",
            "\xEF\xBB\xBF\n["
            R"({'a':1,'b':'x}'},{'a':2,'b':'\\\']'}])",
            "a:integer b:text", two);
        row("indented array",
            "[\n {\n  'a': 1,\n  'b': 'x}'\n },\n"
            R"({'a':2,'b':'\\\']'})"
            "\n]\n\n",
            "a:integer b:text", two);
        row("indented objects",
            "{\n 'a': 1,\n 'b': 'x}'\n}\n{\n"
            R"('a':2,'b':'\\\']'})",
            "a:integer b:text", two);
        row("types",
            "{'r':1,'b':true,'d':'2024-03-09','t':'1969-12-31','s':'007','n':null}\n"
            "{'r':2.5e1,'b':false,'d':null,'t':'2024-03-09T10:00:00+01:00','s':'8'}",
            "r:real b:boolean d:date t:datetime s:text n:text",
            {{"1.0", "true", "2024-03-09", "1969-12-31T00:00:00", "007", none},
             {"25.0", "false", none, "2024-03-09T09:00:00", "8", none}});
        row("dates as people spell them",
            "{'d':'13/04/2024','e':'01/02/2024','n':'9 Mar 2024 17:05'}\n{'d':'','e':'N/A'}",
            "d:date e:date n:datetime",
            {{"2024-04-13", "2024-02-01", "2024-03-09T17:05:00"}, {none, none, none}});
        row("gaps among numbers", "{'x':'','t':''}\n{'x':'N/A','t':'NA'}\n{'x':3}",
            "x:integer t:text", {{none, ""}, {none, "NA"}, {"3", none}});
        row("mixed", "{'m':1.50}\n{'m':'1'}\n{'m':true}\n{'m':''}\n{'m':'?'}", "m:text",
            {{"1.50"}, {"1"}, {"true"}, {""}, {"?"}});
        row("nested", "{'u':null,'v':[1, {'w': ' '}]}\n{'u':{'id':7,'at':{'x':1}},'v':[]}\n{}",
            "u.id:integer u.at.x:integer v:text",
            {{none, none, R"([1,{"w":" "}])"}, {"7", "1", "[]"}, {none, none, none}});
        row("escapes",
            R"({'\u00e9':'\ud83d\ude00\n'})"
            "\n{'é':'x'}",
            "é:text", {{"😀\n"}, {"x"}});
        row("a key that starts like another", "{'ab':1}\n{'a':2}", "ab:integer a:integer",
            {{"1", none}, {none, "2"}});
        row("past 64 bits", "{'i':1}\n{'i':36893488147419103233}", "i:text",
            {{"1"}, {"36893488147419103233"}});
        row("past 2^53 among reals", "{'i':0.5}\n{'i':9007199254740993}", "i:text",
            {{"0.5"}, {"9007199254740993"}});
        row("Python's numbers", "{'x':NaN}\n{'x':-Infinity}\n{'x':1}", "x:real",
            {{none}, {"-inf"}, {"1.0"}});
    }

    void reads()
    {
        QFETCH(QByteArray, text);
        QVERIFY(formatForOutput("t.jsonl").recognises(text.toStdString(), "download"));
        for (const std::size_t blockBytes : {0, 1, 2, 3, 7, 16, 33}) {
            const auto source = open(text, {}, blockBytes);
            QTEST(rowsOf(*source), "rows");
            QTEST(columnsOf(*source), "columns");
        }
    }

    void takesKeysFromEveryRow()
    {
        const auto source = open(QByteArray("{\"p\":1}\n").repeated(40'000) + R"({"p":2,"q":9})");
        const Rows rows = rowsOf(*source, Cells::Texts);
        QCOMPARE(rows.size(), 40'001);
        QCOMPARE(rows.first(), QStringList({"1", none}));
        QCOMPARE(rows.last(), QStringList({"2", "9"}));
    }

    void asksWhatOnlyTheUserKnows_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<Rows>("settled");
        const auto row = [](const char *note, QByteArray text, const Rows &settled) {
            QTest::newRow(note) << text.replace('\'', '"') << settled;
        };
        row("fit both day first and month first", "{'x':'03/04/2024'}", {{"2024-04-03"}});
        row("numbers in quotes", "{'x':'1.5'}\n{'x':2}", {{"1.5"}, {"2.0"}});
        row("among its numbers (“unknown”)", "{'x':1}\n{'x':'unknown'}", {{"1"}, {none}});
        row("the unit “km”", "{'x':'2.83 km'}\n{'x':'1 km'}", {{"2.83"}, {"1.0"}});
        row("holds dates but for 1 cell", "{'x':'2024-03-09'}\n{'x':'soon'}\n{'x':'2024-03-10'}",
            {{"2024-03-09"}, {none}, {"2024-03-10"}});
    }

    void asksWhatOnlyTheUserKnows()
    {
        QFETCH(QByteArray, text);
        const auto source = open(text);
        rowsOf(*source);
        QCOMPARE(columnsOf(*source), QStringList("x:text"));
        const Note note = source->notes().value(0);
        VERIFY_CONTAINS(note.text, QTest::currentDataTag());
        const auto fixed = open(text, ReadOptions().with(note.fixes.value(0).options));
        QTEST(rowsOf(*fixed), "settled");
        QVERIFY(fixed->notes().isEmpty());
    }

    void aLateDateTellsTheOrder()
    {
        const QByteArray early = QByteArray("{\"d\":\"03/04/2024\"}\n").repeated(30'000);
        const Rows rows = rowsOf(*open(early + R"({"d":"03/24/2024"})"));
        QCOMPARE(Rows({rows.first(), rows.last()}), Rows({{"2024-03-04"}, {"2024-03-24"}}));
    }

    void leavesDelimitedTextAlone()
    {
        const QString path = m_folder.write("t.tsv", "{\"a\":1}\tx\n{\"a\":2}\ty\n");
        QCOMPARE(openSource({{path}}, m_job)->format(), "tsv");
    }

    void namesALineAboveTheJson()
    {
        const QString path = m_folder.write("t.json", "// Export\n[\n {\n  \"a\": 1\n }\n]\n");
        VERIFY_CONTAINS(messageFrom([&] { rowsOf(*openSource({{path}}, m_job)); }), "// Export");
    }

    void refuses_data()
    {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QString>("message");
        const auto row = [](QByteArray line, const QString &message) {
            QTest::newRow(line.toPercentEncoding("{}[]':,")) << line.replace('\'', '"') << message;
        };
        row("{'a':2", "closing brace");
        row("{'a':'x}", "never closed");
        row("{'a' 2}", "not valid JSON");
        row("{'a':2,}", "not valid JSON");
        row("{'a':}", "object");
        row("{'a':[2}", "object");
        row("{'a':{'b':2}", "object");
        row("{'a':tru}", "no JSON value");
        row("{'a':12x}", "no JSON number");
        row("{'a':1,'a':2}", "twice");
        row("{'a':1}{'a':2}", "follows");
        row(R"({'a':'\ud83d'})", "no character");
        row("[1]", "Expected an object");
    }

    void refuses()
    {
        QFETCH(QByteArray, line);
        QFETCH(QString, message);
        const QByteArray text = "{\"a\":1}\n\n" + line + "\n{\"a\":3}\n";
        const std::optional<Error> error = errorFrom([&] { rowsOf(*open(text)); });
        VERIFY_CONTAINS(error.value().message(), message);
        QCOMPARE(error->place().line, 3U);

        const auto lenient = open(text, ReadOptions().with(error->fixes().value(0).options));
        QCOMPARE(rowsOf(*lenient), Rows({{"1"}, {"3"}}));
        QCOMPARE(lenient->badRowCount(), 1U);
    }

    void refusesEveryCutOfAnArray()
    {
        const QByteArray whole = R"([{"a":[1]}, {"a":[2]}])";
        for (qsizetype size = 1; size < whole.size(); ++size) {
            for (const std::size_t blockBytes : {0, 1, 9})
                QVERIFY2(errorFrom([&] { rowsOf(*open(whole.left(size), {}, blockBytes)); }),
                         whole.left(size));
        }
    }

    void followsOptions()
    {
        const QByteArray text = R"({"n":1,"s":"12","o":{"k":1}})"
                                "\n"
                                R"({"n":"NA","s":"7","o":{"j":2}})";
        const auto source = open(text, {.missing = {"NA"},
                                        .label = "count",
                                        .columns = {{"s", {.name = "count", .type = Type::Integer}},
                                                    {"o", {.type = Type::Text}}}});
        QCOMPARE(rowsOf(*source), Rows({{"1", "12", R"({"k":1})"}, {none, "7", R"({"j":2})"}}));
        QCOMPARE(columnsOf(*source), QStringList({"n:integer", "count:integer", "o:text"}));
        QCOMPARE(source->schema()->label, 1U);
        VERIFY_CONTAINS(messageFrom([&] {
                            rowsOf(*open(text, {.columns = {{"s", {.type = Type::Date}}}}));
                        }),
                        "cannot be read as date");
    }

    void limitsKeys()
    {
        QByteArray text;
        for (int key = 0; key < 11'000; ++key)
            text += "{\"m\":{\"" + QByteArray::number(key) + "\":1}}\n";
        const std::optional<Error> error = errorFrom([&] { rowsOf(*open(text)); });
        VERIFY_CONTAINS(error.value().message(), "different keys");
        QCOMPARE(rowsOf(*open(text, ReadOptions().with(error->fixes()[0].options))).size(), 11'000);
    }

    void keepsRecordsFromJsonToJson()
    {
        write(*open("[{\"u\": {\"id\":\n 1.50}}, {\"v\": []}]"));
        QCOMPARE(written(), "{\"u\":{\"id\":1.50}}\n{\"v\": []}\n");
    }

    void keepsSpellingsThatAreJson()
    {
        const auto converted = [&](const QByteArray &text, char decimalMark) {
            const ReadOptions options{.delimiter = ';', .decimalMark = decimalMark};
            write(*openSource({{m_folder.write("t.csv", text)}, options}, m_job));
            return written().replace("{\"x\":", "").replace("}\n", " ");
        };
        QCOMPARE(converted("x\n1.50\n-1.234567890123E-07\n.5\n+2.5\n3\n", '.'),
                 "1.50 -1.234567890123E-07 0.5 2.5 3.0 ");
        QCOMPARE(converted("x\n1.234\n2,5\n", ','), "1234.0 2.5 ");
    }

    void writesWhatPythonAndRiffleReadBack()
    {
        const Schema schema{{{.name = "i\"", .type = Type::Integer},
                             {.name = "r", .type = Type::Real},
                             {.name = "d", .type = Type::DateTime},
                             {.name = "t", .type = Type::Text}}};
        MadeSource made(schema, 3000, [](std::uint64_t row, StoredBatch &batch) {
            QRandomGenerator random{quint32(row)};
            const QString alphabet = QString("ab \"\\/\n\t\x01\x1f\x7fé€") + QChar(0);
            QString text;
            for (int left = random.bounded(50); left > 0; --left)
                text += alphabet[random.bounded(int(alphabet.size()))];
            batch.column(0).appendInteger(std::int64_t(random.generate64()) >> row % 64);
            batch.column(1).appendReal(
                row == 7 ? -HUGE_VAL : std::ldexp(random.generateDouble(), int(row % 600) - 300));
            batch.column(2).appendInteger(std::int64_t(random.generate64()) >> 12);
            row % 9 == 0 ? batch.column(3).appendMissing()
                         : batch.column(3).appendText(text.toStdString());
        });
        VERIFY_CONTAINS(write(made).notes.value(0).text, "Infinity");
        QCOMPARE(rowsOf(*open(written())), rowsOf(made));

        runPython(m_folder.path(),
                  "import json\n"
                  "rows = [json.loads(line) for line in open('out.jsonl', encoding='utf-8')]\n"
                  "json.dump(rows, open('python.json', 'w'), indent=1)");
        QCOMPARE(rowsOf(*openSource({{m_folder.filePath("python.json")}}, m_job)), rowsOf(made));
    }

    void survivesDamage()
    {
        const QByteArray whole = R"({"a":{"b":[1,{"c":"x\n"}],"d":2.5},"e":"2024-01-02"})"
                                 "\n";
        QRandomGenerator random(1);
        for (int trial = 0; trial < 400; ++trial) {
            QByteArray text = whole.repeated(3);
            text[whole.size() + random.bounded(int(whole.size()) - 1)] =
                "{}[]\",:\\ x"[random.bounded(10)];
            const auto source = open(text, {.badRows = BadRows::SetAside});
            const std::size_t rows = rowsOf(*source).size();
            QVERIFY2(rows >= 2 && rows + source->badRowCount() == 3, text);
        }
    }
};

RIFFLE_TEST(JsonTest)
#include "json_test.moc"
