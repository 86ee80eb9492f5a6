#include "formats/excel/cell_log.h"
#include "formats/excel/number_format.h"
#include "formats/excel/workbook.h"
#include "formats/open_source.h"
#include "support/files.h"
#include "support/packing.h"
#include "support/python.h"
#include "support/suite.h"
#include "support/tables.h"

#include <QRandomGenerator>

using namespace riffle;
using namespace riffle::test;

/// Writes the same sheets with XlsxWriter and xlwt.
static const char *const makeWorkbooks = R"(
import datetime, xlsxwriter, xlwt
day, moment = datetime.date(2024, 3, 9), datetime.datetime(1999, 12, 31, 23, 59, 58)
sheets = {
    'Report': (2, 1, [['Weekly export'], [], ['id', None, 'day', 'at', 'clock', 'ok', 'note'],
                      [1, None, day, moment, datetime.time(8, 5), True, 'say "hi",\nΩ'],
                      [2.5, None, None, day, datetime.time(17, 0, 9), False, '007'],
                      [-1234567.89, None, day, moment, None, True, 'a_x0041_']]),
    'Blank': (0, 0, []),
    'Long': (0, 0, [['n', 'text']] + [[n, 'aé'[n % 2] * (n % 90) + 'Ω' * (n % 3) + '.' + str(n) + 'x']
                                       for n in range(3000)]),
    'Hidden': (0, 0, [['k', 'v'], [1, 2]])}
codes = {datetime.date: 'd-mmm-yy', datetime.datetime: 'm/d/yyyy h:mm', datetime.time: 'h:mm:ss'}
for epoch in (1900, 1904):
    new = xlsxwriter.Workbook(f'{epoch}.xlsx', {'date_1904': epoch == 1904})
    old = xlwt.Workbook()
    old.dates_1904 = epoch == 1904
    styles = {kind: (new.add_format({'num_format': code}), xlwt.easyxf(num_format_str=code))
              for kind, code in {**codes, None: '0.0 "days"'}.items()}
    for name, (top, left, rows) in sheets.items():
        pair = new.add_worksheet(name), old.add_sheet(name)
        if name == 'Hidden':
            pair[0].hide()
            pair[1].visibility = 1
        for r, row in enumerate(rows + [[None] * 12] * 5):
            for c, value in enumerate(row):
                for sheet, style in zip(pair, styles.get(type(value), styles[None])):
                    sheet.write(top + r, left + c, value, style)
    new.close()
    old.save(f'{epoch}.xls')
)";

class ExcelTest : public QObject
{
    Q_OBJECT

    Folder m_folder;
    Job m_job;

    std::shared_ptr<Source> open(const QString &name, const ReadOptions &options = {})
    {
        return openSource({{m_folder.filePath(name)}, options}, m_job);
    }

    static QString notesOf(const Source &source)
    {
        QString all;
        for (const Note &note : source.notes())
            all += note.text;
        return all;
    }

    static QByteArray book(const QByteArray &sheet)
    {
        return zipped({{"xl/workbook.xml", R"(<workbook><sheet name="S" r:id="a"/></workbook>)"},
                       {"xl/_rels/workbook.xml.rels",
                        R"(<R><Relationship Id="a" Type="u/worksheet" Target="/xl/s.xml"/></R>)"},
                       {"xl/s.xml", sheet}});
    }

private slots:
    void initTestCase() { runPython(m_folder.path(), makeWorkbooks); }

    void reads_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"1900.xlsx", "1904.xlsx", "1900.xls", "1904.xls"})
            QTest::newRow(name) << name;
    }

    void reads()
    {
        QFETCH(QString, name);
        VERIFY_CONTAINS(messageFrom([&] { open(name); }), "several tables: Report, Long.");
        QCOMPARE(rowsOf(*open(name, {.member = "Hidden"})), Rows({{"1", "2"}}));
        VERIFY_CONTAINS(messageFrom([&] { open(name, {.member = "Blank"}); }), "empty");
        VERIFY_CONTAINS(messageFrom([&] { open(name, {.member = "Other"}); }), "no sheet");

        const auto report = open(name, {.member = "Report"});
        QCOMPARE(
            rowsOf(*report),
            Rows(
                {{"1.0", "2024-03-09", "1999-12-31T23:59:58", "08:05:00", "true", "say \"hi\",\nΩ"},
                 {"2.5", none, "2024-03-09T00:00:00", "17:00:09", "false", "007"},
                 {"-1234567.89", "2024-03-09", "1999-12-31T23:59:58", none, "true", "a_x0041_"}}));
        QCOMPARE(
            columnsOf(*report),
            QString("id:real day:date at:datetime clock:text ok:boolean note:text").split(u' '));
        QCOMPARE(report->format(), name.section(u'.', -1));
        QCOMPARE(report->detectedOptions()["skip"], 4);

        const Rows rows = rowsOf(*open(name, {.member = "Long"}));
        QCOMPARE(rows.size(), 3000);
        for (int n = 0; n < 3000; ++n) {
            const QString text = QString(n % 90, n % 2 ? u'é' : u'a') + QString(n % 3, u'Ω');
            QCOMPARE(rows[n], QStringList({QString::number(n), text + QString(".%1x").arg(n)}));
        }
    }

    void leavesOutColumnsOfTitlesAndFootnotes()
    {
        runPython(m_folder.path(), R"(
import xlsxwriter
book = xlsxwriter.Workbook('margins.xlsx')
sheet = book.add_worksheet()
sheet.write_row('A1', ['Report', None, None, None, None, None, 'printed today'])
sheet.write_row('B3', ['a', None, 'b'])
for n in range(100):
    sheet.write_row(3 + n, 1, [n, 'kept' if n == 99 else None, 2 * n])
sheet.write('A105', 'Source: a survey')
book.close()
)");
        const auto table = open("margins.xlsx");
        const Rows rows = rowsOf(*table);
        QCOMPARE(table->schema()->names(), QStringList({"a", "column2", "b"}));
        QCOMPARE(rows.size(), 100);
        QCOMPARE(rows.last(), QStringList({"99", "kept", "198"}));
    }

    void readsWhatOtherWritersLeaveOutOrAdd()
    {
        const QByteArray sheet = R"(<x:worksheet xmlns:x="u"><x:dimension ref="A1"/><x:sheetData>
            <x:row><x:c t="inlineStr"><x:is><x:r><x:t>na</x:t></x:r><x:r><x:t>me</x:t></x:r>
              <x:rPh><x:t>NO</x:t></x:rPh></x:is></x:c><x:c t="str"><x:v>sum</x:v></x:c></x:row>
            <x:row><x:c t="str"><x:f>A9</x:f><x:v>a_x000D_b &amp; c</x:v></x:c><x:c><x:f>1+2</x:f><x:v>3</x:v></x:c></x:row>
            <x:row><x:c t="str"><x:v>d</x:v></x:c><x:c t="e"><x:v>#DIV/0!</x:v></x:c></x:row>
            <x:row><x:c t="str"><x:v>e</x:v></x:c><x:c><x:f>1+2</x:f><x:v/></x:c></x:row>
            </x:sheetData></x:worksheet>)";
        m_folder.write("unnamed", book(sheet));
        const auto source = open("unnamed");
        QCOMPARE(rowsOf(*source), Rows({{"a\rb & c", "3"}, {"d", none}, {"e", none}}));
        QCOMPARE(columnsOf(*source), QStringList({"name:text", "sum:integer"}));
        VERIFY_CONTAINS(notesOf(*source), "#N/A count as missing: 1 cell, from B3");
        VERIFY_CONTAINS(notesOf(*source), "results count as missing: 1 cell, from B4");

        m_folder.write("cut.xlsx", book(sheet.chopped(40)));
        VERIFY_CONTAINS(messageFrom([&] { open("cut.xlsx"); }), "damaged");
    }

    void readsLongSheetsInPieces_data()
    {
        QTest::addColumn<QByteArray>("prefix");
        QTest::addColumn<QByteArray>("stored");
        QTest::addColumn<QString>("text");
        const auto row = [](const char *name, const char *prefix, const char *stored,
                            const QString &text) {
            QTest::newRow(name) << QByteArray(prefix) << QByteArray(stored) << text;
        };
        row("plain", "", "a", "a");
        row("prefixed", "x:", "a", "a");
        row("in the declared encoding", "", "\xe9", "é");
        row("end tags in text", "", "<![CDATA[</row><row><c><v>1</v></c></row>]]>",
            "</row><row><c><v>1</v></c></row>");
        row("end tags in comments", "", "a<!--</row><row><c><v>1</v></c></row>-->", "a");
    }

    void readsLongSheetsInPieces()
    {
        QFETCH(QByteArray, prefix);
        QFETCH(QByteArray, stored);
        QFETCH(QString, text);
        const auto line = [](const QByteArray &number, const QByteArray &note) {
            return "<@row><@c><@v>" + number + "</@v></@c><@c t='str'><@v>" + note
                   + "</@v></@c></@row>";
        };
        QByteArray sheet = "<?xml version='1.0' encoding='ISO-8859-1'?><@worksheet><@sheetData>"
                           + line("n", "note");
        Rows expected;
        for (int n = 0; n < 20'000; ++n) {
            sheet += line(QByteArray::number(n), stored);
            expected.append({QString::number(n), text});
        }
        (sheet += "</@sheetData></@worksheet>").replace('@', prefix);
        m_folder.write("long.xlsx", book(sheet));
        QCOMPARE(rowsOf(*open("long.xlsx")), expected);

        m_folder.write("long.xlsx", book(sheet.replace(">15000<", ">15000<<")));
        VERIFY_CONTAINS(messageFrom([&] { open("long.xlsx"); }), "damaged");
    }

    void readsResultsOfOldFormulas()
    {
        // xlwt stores no results, so one is put in place of its "empty text".
        runPython(m_folder.path(), R"(
import struct, xlwt
book = xlwt.Workbook()
sheet = book.add_sheet('S')
for at, value in enumerate(['k', 'v', 1, xlwt.Formula('A2/4'), 2, 3]):
    sheet.write(at // 2, at % 2, value)
book.save('formula.xls')
data = open('formula.xls', 'rb').read().replace(b'\3\0\0\0\0\0\xff\xff', struct.pack('<d', 0.25))
open('formula.xls', 'wb').write(data))");
        QCOMPARE(rowsOf(*open("formula.xls")), Rows({{"1", "0.25"}, {"2", "3.0"}}));
    }

    void spellsNumbers_data()
    {
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<double>("number");
        QTest::addColumn<QString>("text");
        const auto row = [](const char *code, double number, const char *text) {
            QTest::newRow(text) << QByteArray(code) << number << text;
        };
        row("yyyy", 59, "1900-02-28");
        row("yyyy", 60, "1900-02-29");
        row("[$-409]mmmm\\ d;@", 61, "1900-03-01");
        row("yyyy", -1, "-1");
        row("[h]:mm", 1.5, "36:00:00");
        row("mm:ss.0", 1.5 / 86400, "00:00:01.500");
        row("[Red]0.0\\d", 0.1 + 0.2, "0.30000000000000004");
        row("0.00E+00", 1e15, "1000000000000000");
        row("General", 45000, "45000");
    }

    void spellsNumbers()
    {
        QFETCH(QByteArray, code);
        QFETCH(double, number);
        std::array<char, 64> text{};
        excel::spell(number, excel::displayOf(code.toStdString()), false, text.data());
        QTEST(QString(text.data()), "text");
    }

    void givesAnyStretchOfASheetWithGaps()
    {
        std::mt19937 random(5);
        auto log = std::make_unique<excel::CellLog>();
        std::string expected;
        for (std::uint32_t row = 0; row < 20'000; ++row) {
            if (row % 5 == 0) {
                expected += '\n';
                continue;
            }
            for (const std::uint32_t column : {2, 3, 4, 9, 700}) {
                const std::string text(random() % 4 == 0 && column != 4 ? 0 : 1 + random() % 9,
                                       '7');
                QVERIFY(text.empty() || log->add({.row = row, .column = column}, text));
                expected += text + (column == 700 ? '\n' : ',');
            }
        }
        const auto input = excel::CellLog::asText(std::move(log), {});
        QCOMPARE(input->size(), expected.size());
        Job job;
        for (std::size_t offset = 0; offset < expected.size(); offset += random() % 9000) {
            std::string found(random() % 100'000, 0);
            const std::string_view wanted = std::string_view(expected).substr(offset, found.size());
            found.resize(input->open(job, offset)->read(found));
            QVERIFY(found == wanted);
        }
    }

    void keepsManyTextsOnDisk()
    {
        excel::SharedTexts texts;
        const auto text = [](std::size_t index) {
            return std::string(index * 9000, char('a' + index % 26));
        };
        for (std::size_t index = 0; index < 70; ++index)
            texts.add(text(index));
        for (std::size_t index = 0; index < 70; ++index)
            QVERIFY(texts.at(index) == text(index));
    }

    void survivesDamage()
    {
        const QByteArray whole = contentOf(m_folder.filePath("1900.xls"));
        m_folder.write("bad.xls", whole.left(whole.size() / 2));
        QVERIFY(errorFrom([&] { open("bad.xls", {.member = "Report"}); }));

        QRandomGenerator random(1);
        int refused = 0;
        for (int trial = 0; trial < 150; ++trial) {
            QByteArray bytes = whole;
            for (int left = 12; left > 0; --left)
                bytes[(whole.size() + random.bounded(-4000, 3000)) % whole.size()] =
                    char(random.generate());
            m_folder.write("bad.xls", bytes);
            refused +=
                errorFrom([&] { rowsOf(*open("bad.xls", {.member = "Report"})); }).has_value();
        }
        QVERIFY(refused > 0);
    }

    void readsPublicFiles()
    {
        REQUIRE_REAL_DATA();
        const auto energy = openSource({{realData("uci/ENB2012_data.xlsx")}}, m_job);
        const Rows buildings = rowsOf(*energy);
        QCOMPARE(buildings.size(), 768);
        QCOMPARE(energy->schema()->names().join(u' '), "X1 X2 X3 X4 X5 X6 X7 X8 Y1 Y2");
        QCOMPARE(buildings[0].join(u' '), "0.98 514.5 294.0 110.25 7.0 2 0.0 0 15.55 21.33");

        const auto air = openSource(
            {{realData("uci/air+quality.zip")}, {.member = "AirQualityUCI.xlsx"}}, m_job);
        const Rows hours = rowsOf(*air);
        QCOMPARE(hours.size(), 9357);
        QCOMPARE(air->schema()->size(), 15U);
        QCOMPARE(hours[0].mid(0, 3), QStringList({"2004-03-10", "18:00:00", "2.6"}));
    }
};

RIFFLE_TEST(ExcelTest)
#include "excel_test.moc"
