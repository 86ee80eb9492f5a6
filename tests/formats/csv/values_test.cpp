#include "formats/csv/text_file.h"
#include "formats/text/text_blocks.h"
#include "formats/values/numbers.h"
#include "formats/values/plain_numbers.h"

#include <array>
#include <charconv>
#include <random>

namespace riffle::test {

class ValuesTest : public QObject
{
    Q_OBJECT

    /// A table whose column "x" holds those cells, given between bars.
    static QByteArray tableOf(const QString &cells)
    {
        return ("k\tx\n1\t" + cells.split(u'|').join(u"\n1\t") + u'\n').toUtf8();
    }
    static QString valuesIn(const TextFile &file)
    {
        QStringList values;
        for (const QStringList &row : file.rows())
            values << row.last();
        return values.join(u'|');
    }

private slots:
    void unitsAreNamedAndCanBeLeftOut_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("values");
        QTest::newRow("km") << "2.83 km|0|-14km|NA"
                            << "2.83|0.0|-14.0|∅";
        QTest::newRow("$") << "$1,200.50|-$3|$-4|5 $"
                           << "1200.5|-3.0|-4.0|5.0";
        QTest::newRow("€") << "1.200,5 €|3 €"
                           << "1200.5|3.0";
        QTest::newRow("%") << "45%|0.5%"
                           << "45.0|0.5";
        QTest::newRow("m2") << "7|45 m2|1e3"
                            << "7.0|45.0|1000.0";
    }
    void unitsAreNamedAndCanBeLeftOut()
    {
        QFETCH(QString, cells);
        const TextFile file(tableOf(cells));
        QCOMPARE(file.columns(), "k:integer x:text");
        VERIFY_CONTAINS(file.notes(), QString("the unit “%1”").arg(QTest::currentDataTag()));
        const TextFile fixed(tableOf(cells),
                             ReadOptions().with(file.source->notes().last().fixes[0].options));
        QTEST(valuesIn(fixed), "values");
        const TableFolder folder;
        folder.save(*fixed.source, "out.tsv");
        QVERIFY(!folder.content("out.tsv").contains(QTest::currentDataTag()));
    }

    void differentUnitsAreNotTakenForOne()
    {
        const QByteArray table = tableOf(QString("2 km|").repeated(3000) + "300 m");
        const TextFile file(table, {.columns = {{"x", {.type = Type::Real}}}}, 1000);
        VERIFY_CONTAINS(messageFrom([&] { file.rows(); }), "“300 m” cannot be read as real");
        QCOMPARE(TextFile(tableOf("2 km|300 m|12 High St")).notes(), "");
    }

    void types_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("values");
        const auto row = [](const char *name, const char *cells, const char *type,
                            const char *values = nullptr) {
            QTest::newRow(name) << cells << type << (values ? values : cells);
        };
        row("integers", "0|-7|+3|12345678|-123456789012|9223372036854775807", "integer",
            "0|-7|3|12345678|-123456789012|9223372036854775807");
        row("reals", "3504.|.5|-1e3|2E-2|inf|-Infinity|0.5", "real",
            "3504.0|0.5|-1000.0|0.02|inf|-inf|0.5");
        row("decimal commas", "1,5|-0,25|1.234,5", "real", "1.5|-0.25|1234.5");
        row("thousands", "1,234,567|12|1 000|2'500", "integer", "1234567|12|1000|2500");
        row("thousands and decimals", "43,774.58|193.00", "real", "43774.58|193.0");
        row("codes", "0042|0107|15", "text");
        row("past 64 bits", "36893488147419103233|36893488147419103234", "text");
        row("past 53 bits among reals", "9007199254740993|0.5", "text");
        row("missing numbers", "1|NA|nan|NULL|?||\"\"", "integer", "1|∅|∅|∅|∅|∅|∅");
        row("missing text", "EU|NA|?||\"\"|\"?\"", "text", "EU|NA|∅|∅||?");
        row("booleans", "true|FALSE|NA", "boolean", "true|false|∅");
        row("ISO dates", "2024-02-29|1969/7/20", "date", "2024-02-29|1969-07-20");
        row("day first", "1/2/2024|13/2/2024", "date", "2024-02-01|2024-02-13");
        row("month first", "01/02/24|02/13/99", "date", "2024-01-02|1999-02-13");
        row("dotted", "01.02.2024", "date", "2024-02-01");
        row("month names", "9 Mar 2024|March 10, 2024|11-SEP-24", "date",
            "2024-03-09|2024-03-10|2024-09-11");
        row("times", "2024-03-09|2024-03-09 17:05|2024-03-09T17:05:09.25+01:00|2024-03-09 12:05 AM",
            "datetime",
            "2024-03-09T00:00:00|2024-03-09T17:05:00|2024-03-09T16:05:09.250|2024-03-09T00:05:00");
        row("weekday", "Sat, 09 Mar 2024 17:05:09 GMT", "datetime", "2024-03-09T17:05:09");
        row("no such day", "2023-02-29", "text");
        row("versions", "1.2.10|1.3.11", "text");
    }

    void types()
    {
        QFETCH(QString, cells);
        const TextFile file(tableOf(cells), {.header = true});
        QTEST(valuesIn(file), "values");
        QTEST(typeName((*file.source->schema())[1].type), "type");
    }

    void lateCells_data()
    {
        QTest::addColumn<QString>("early");
        QTest::addColumn<QString>("late");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("first");
        QTest::newRow("decimal") << "3"
                                 << "3.75"
                                 << "real"
                                 << "3.0";
        QTest::newRow("decimal comma") << "3"
                                       << "3,75"
                                       << "real"
                                       << "3.0";
        QTest::newRow("text") << "51"
                              << "K51"
                              << "text"
                              << "51";
        QTest::newRow("code") << "51"
                              << "051"
                              << "text"
                              << "51";
        QTest::newRow("first value") << "?"
                                     << "7"
                                     << "integer" << none;
        QTest::newRow("time") << "2024-01-02"
                              << "2024-01-02 03:04"
                              << "datetime"
                              << "2024-01-02T00:00:00";
        QTest::newRow("date order") << "01/02/2024"
                                    << "01/13/2024"
                                    << "date"
                                    << "2024-01-02";
        QTest::newRow("thousands") << "1,234"
                                   << "1,234.5"
                                   << "real"
                                   << "1234.0";
        QTest::newRow("points that group") << "1.234"
                                           << "1.234,5"
                                           << "real"
                                           << "1234.0";
        QTest::newRow("decimal after huge integers") << "9007199254740993"
                                                     << "0.5"
                                                     << "text"
                                                     << "9007199254740993";
    }

    void lateCells()
    {
        QFETCH(QString, early);
        QFETCH(QString, late);
        const QByteArray text = tableOf((early + u'|').repeated(30'000) + late);
        const TextFile file(text);
        const Rows rows = file.rows();
        QCOMPARE(rows.size(), 30'001);
        QTEST(rows.first().last(), "first");
        QTEST(typeName((*file.source->schema())[1].type), "type");

        const TextFile widening(text, {}, 16 * KiB);
        Job job;
        withRestart([&] {
            widening.source->scan(job, {.widening = true}, [](const Batch &batch, std::size_t) {
                Column scratch;
                batch.values(0, scratch);
                batch.values(1, scratch);
                return Commit();
            });
        });
        QTEST(typeName((*widening.source->schema())[1].type), "type");
    }

    void asksTheUser_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("note");
        QTest::addColumn<QString>("firstFix");
        QTest::addColumn<QString>("secondFix");
        QTest::newRow("comma") << "1,234|5"
                               << "“1,234” could separate thousands"
                               << "1234|5"
                               << "1.234|5.0";
        QTest::newRow("order") << "01/02/2024"
                               << "both day first and month first"
                               << "2024-02-01"
                               << "2024-01-02";
        QTest::newRow("odd cell") << "1|2|n.a.|4"
                                  << "numbers but for 1 cell (“n.a.”)"
                                  << "1|2|∅|4"
                                  << "1|2|n.a.|4";
    }

    void asksTheUser()
    {
        QFETCH(QString, cells);
        QFETCH(QString, note);
        const TextFile file(tableOf(cells));
        QCOMPARE(valuesIn(file), cells);
        VERIFY_CONTAINS(file.notes(), note);
        const QList<Fix> fixes = file.source->notes().first().fixes;
        for (const int fix : {0, 1}) {
            const TextFile settled(tableOf(cells), ReadOptions().with(fixes[fix].options));
            QTEST(valuesIn(settled), fix == 0 ? "firstFix" : "secondFix");
            QCOMPARE(settled.notes(), QString());
        }
    }

    void followsTheOtherColumns()
    {
        QCOMPARE(joined(TextFile("a;b;c;d\n1,234;0,5;01/02/2024;13/02/2024\n").rows()),
                 "1.234|0.5|2024-02-01|2024-02-13");
    }

    void honoursTheUsersChoices()
    {
        const ReadOptions options{.missing = {"-200"},
                                  .columns = {{"a", {.name = "code", .type = Type::Integer}},
                                              {"b", {.type = Type::Text}}}};
        const TextFile file("a,b,c\n007,1,-200.0\n-200,2,1.5\n", options);
        QCOMPARE(joined(file.rows()), "7|1|∅ / ∅|2|1.5");
        QCOMPARE(joined(file.rows(Cells::Texts)), "007|1|∅ / ∅|2|1.5");
        QCOMPARE(file.columns(), "code:integer b:text c:real");
        VERIFY_CONTAINS(messageFrom([&] { TextFile("a,b\n1,2\nx,3\n", options).rows(); }),
                        "“x” cannot be read as integer");
    }

    /// Every way through the vector code must give the double that the standard library gives.
    void readsEachNumberExactly()
    {
        std::mt19937_64 random(11);
        for (int digits = 1; digits <= 26; ++digits) {
            QByteArray text = "k,x\n";
            std::vector<double> expected;
            for (int row = 0; row < 400; ++row) {
                std::string cell(1, char('1' + random() % 9));
                for (auto more = digits - 1 - (row % 5 ? 0 : random() % digits); more > 0; --more)
                    cell += char('0' + random() % 10);
                const std::size_t point = random() % (cell.size() + 1);
                cell.insert(point, point == 0 && row % 2 ? "0." : ".");
                if (row % 3 == 0 && digits % 2 == 0)
                    cell += std::array{"e-07", "E+12", "e5", "e-280", "e-95", "e+99"}[random() % 6];
                cell.insert(0, random() % 2 ? "-" : "");
                std::from_chars(cell.data(), cell.data() + cell.size(), expected.emplace_back());
                text += "1," + QByteArray::fromStdString(cell) + '\n';
            }
            const TextFile file(text);
            Job job;
            const auto rows = fetchRows(*file.source, job, 0, expected.size(), Cells::Values);
            QCOMPARE(rows->column(1).reals.size(), expected.size());
            for (std::size_t row = 0; row < expected.size(); ++row)
                QVERIFY2(rows->column(1).reals[row] == expected[row],
                         text.split('\n')[qsizetype(row) + 1]);
        }
    }

    void vectorsAgreeWithTheGeneralParserOnMangledNumbers()
    {
        std::mt19937_64 random(12);
        const auto oneOf = [&](std::string_view bytes) { return bytes[random() % bytes.size()]; };
        std::string text(textMargin, '9');
        std::vector<std::uint32_t> bounds{textMargin - 1};
        for (int row = 0; row < 100'000; ++row) {
            std::string cell;
            for (auto digits = 1 + random() % 27; digits > 0; --digits)
                cell += oneOf("00123456789");
            cell.insert(random() % (cell.size() + 1), random() % 4 ? "." : "");
            cell.insert(0, random() % 2 ? "-" : "");
            cell += std::array{"", "e-07", "E+99"}[random() % 3];
            for (auto slips = random() % 3; slips > 0; --slips)
                cell[random() % cell.size()] = oneOf("0.,-+eE:/x\xb0");
            text += cell + oneOf(",;\n");
            bounds.push_back(std::uint32_t(text.size() - 1));
        }
        text.append(textMargin, '9');
        const CellRun cells{text.data(), bounds.data(), 1, bounds.size() - 1};
        Buffer<double> reals(cells.rows);
        Buffer<std::int64_t> integers(cells.rows);
        Buffer<std::uint8_t> flags(cells.rows);
        for (const bool real : {true, false}) {
            parsePlainNumbers(cells, '.', real ? nullptr : integers.data(),
                              real ? reals.data() : nullptr, flags.data());
            QVERIFY(std::ranges::count(flags, 0) > (real ? 20'000 : 1000));
            for (std::size_t row = 0; row < cells.rows; ++row) {
                const Number number = parseNumber(cells.raw(row), '.');
                const bool agrees =
                    real ? number.fitsReal() && number.real == reals[row]
                         : number.kind == Number::Kind::Integer && number.integer == integers[row];
                QVERIFY2(flags[row] == declinedCell || agrees, std::string(cells.raw(row)).c_str());
            }
        }
    }

    /// A cell that is nearly a number must not slip through the vector code as one.
    void noticesEachFalseNumber()
    {
        for (const char *filler : {"12", "1.5", "123456789012", "0.123456789012"}) {
            for (const char *cell :
                 {"-", ".", "-.", "1.2.3", "1-2", "--1", "1e", "e+10", ".e+10", "1.5e+1x", "01",
                  "-01", "01.5", "1:2", "12345678.1.2", "0123456789", "1234567890x"}) {
                const QString fill = (filler + QString(u'|')).repeated(600);
                const TextFile file(tableOf(fill + cell + u'|' + filler));
                QVERIFY2(file.columns() == u"k:integer x:text", cell);
            }
        }
    }
};

RIFFLE_TEST(ValuesTest)

} // namespace riffle::test

#include "values_test.moc"
