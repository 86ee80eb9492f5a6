#include "formats/csv/text_file.h"

namespace riffle::test {

class DialectTest : public QObject
{
    Q_OBJECT

private slots:
    void reads_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("note");
        const auto row = [](const char *name, const char *text, const char *names, const char *rows,
                            const char *note = "") {
            QTest::newRow(name) << text << names << rows << note;
        };
        row("plain", "k,v\n1,a\n2,b\n", "k v", "1|a / 2|b");
        row("no final line break", "k,v\n1,a\n2,b", "k v", "1|a / 2|b");
        row("CR twice before LF", "k,v\r\r\n1,a\r\r\n2,\"b\"\r\r\n", "k v", "1|a / 2|b");
        row("CRLF", "k,v\r\n1,a\r\n2,\"b\"\r\n", "k v", "1|a / 2|b");
        row("CR", "k,v\r1,a\r2,\"b\nc\"\r", "k v", "1|a / 2|b\nc");
        row("pipes", "k|v\n1|a, b\n2|c\n", "k v", "1|a, b / 2|c");
        row("header alone", "k,v\n", "k v", "");
        row("no header", "1,2,3\n4,5,6\n", "column1 column2 column3", "1|2|3 / 4|5|6");
        row("no header, all text", "ham\thi\nspam\twin\nham\tok\n", "column1 column2",
            "ham|hi / spam|win / ham|ok");
        row("years as names", "land,2019,2020\nx,5,3\n", "land 2019 2020", "x|5|3");
        row("blank and repeated names", ",a,a\n0,1,2\n", "column1 a a_2", "0|1|2");
        row("rare separator", "colour\nteal\nplum\nred;blue\n", "colour", "teal / plum / red;blue");
        row("separator in every value", "id,tags\nx,1;2;3\ny,4;5;6\n", "id tags",
            "x|1;2;3 / y|4;5;6");
        row("one column of prose", "note\nwell, yes\nno\nmaybe so\n", "note",
            "well, yes / no / maybe so");
        row("one column of addresses", "address\n12 Main St\n14 High St\n", "address",
            "12 Main St / 14 High St");
        row("one column of decimal commas", "x\n1,5\n2,25\n", "x", "1.5 / 2.25");
        row("title", "Weekly export\nk;v;w\n1;2;3\n4;5;6\n7;8;9\n", "k v w",
            "1|2|3 / 4|5|6 / 7|8|9", "Skipped 1 line above");
        row("title from a spreadsheet", "Sales,,\n,,\nk,v,w\n1,2,3\n", "k v w", "1|2|3",
            "Skipped 2 lines above");
        row("title above text", "Staff,\nname,town\nx,y\nz,w\n", "name town", "x|y / z|w",
            "Skipped 1 line above");
        row("title above one column", "Weekly export\n\nx\n1\n2\n3\n", "x", "1 / 2 / 3",
            "Skipped 2 lines above");
        row("settings above", "Station,North\nHeight,52\n\nday,rain\n1,2\n2,0\n3,1\n", "day rain",
            "1|2 / 2|0 / 3|1", "Skipped 3 lines");
        row("separator line", "sep=;\nk;v\n1;2\n", "k v", "1|2", "Skipped 1 line above");
        row("commented header", "# x y\n1.5 2\n3 4\n", "x y", "1.5|2 / 3.0|4");
        row("comment, padding", "|note\n28, ?, yes.\n44, clerk, no.\n", "column1 column2 column3",
            "28|∅|yes. / 44|clerk|no.", "Skipped 1 line");
        row("comment among rows", "k,v\n1,a\n# pause\n2,b\n", "k v", "1|a / 2|b", "1 comment line");
        row("blanks that are text", "k,v\n1, a\n2,b\n3,c\n", "k v", "1| a / 2|b / 3|c");
        row("runs of blanks", "2.5   7  40.\t\"old van\"\n3.5\t\t8 ?  \"new bus\"\n",
            "column1 column2 column3 column4", "2.5|7|40.0|old van / 3.5|8|∅|new bus");
        row("indented matrix", "  1  2 \r\n 30 40\r\n", "column1 column2", "1|2 / 30|40");
        row("doubled tabs", "1\t2\t3\n4\t\t5\t6\n7\t8\t9\n", "column1 column2 column3",
            "1|2|3 / 4|5|6 / 7|8|9");
        row("tabs round a missing cell", "a\tb\tc\n1\t\t3\n4\t5\t6\n", "a b c", "1|∅|3 / 4|5|6");
        row("mark before a quote", "\uFEFF\"k\";\"v\"\n1;2\n", "k v", "1|2");
        row("stray quotes", "part,len\nbolt 3\" zinc,4\nnut,5\nrod 7\" steel,6\n", "part len",
            "bolt 3\" zinc|4 / nut|5 / rod 7\" steel|6");
        row("quotes as text", "k\tv\n1\t\"a\n2\tb \"c\" d\n3\te\" f\n", "k v",
            "1|\"a / 2|b \"c\" d / 3|e\" f");
        row("line break inside quotes", "id,t\n1,\"up\n9,down\"\n2,flat\n", "id t",
            "1|up\n9,down / 2|flat");
        row("padding before a quote", "k, v\n1, \"a, b\"\n2, \"c\"\n", "k v", "1|a, b / 2|c");
        row("single quotes", "k,v\n1,'a,b'\n2,'it''s'\n", "k v", "1|a,b / 2|it's");
        row("apostrophes", "k,v\n1,'tis\n2,it's\n", "k v", "1|'tis / 2|it's");
        row("backslashes", "k,v\n1,\"a \\\"b\\\", c\"\n2,d\\,e\n", "k v", "1|a \"b\", c / 2|d,e");
        row("paths", "k,v\n1,\"C:\\data\\\"\n", "k v", "1|C:\\data\\");
        row("header one short", "a,b\nx,1,2\ny,3,4\n", "column1 a b", "x|1|2 / y|3|4",
            "one field short");
        row("trailing separators", "a;b;;\n1;2;;\n;;;\n3;4;;\n", "a b", "1|2 / 3|4", "1 empty row");
        row("trailing separators in rows", "a,b\n1,2,\n3,4,\n", "a b", "1|2 / 3|4", "in 2 rows");
        row("empty last column", "a,b\n1,\n3,\n", "a b", "1|∅ / 3|∅");
        row("footer", "k,v\n1,2\n3,4\n\nSource: the office\nTotal,6\n", "k v", "1|2 / 3|4",
            "2 lines of footer");
        row("totals", "day,n\n1,2\n2,4\nTotal,6\n", "day n", "1|2 / 2|4", "1 line of footer");
        row("a firm called Total", "firm,n\nEni,2\nShell,4\nTotal,5\n", "firm n",
            "Eni|2 / Shell|4 / Total|5");
        row("units", "t,v\ns,m/s\n1,2\n3,4\n", "t v", "1|2 / 3|4", "row of units");
        row("ruled cells", "k,value\n-,-----\n1,2\n3,4\n\n(2 rows affected)\n", "k value",
            "1|2 / 3|4", "line of dashes");
        row("one long rule", "k  name\n=======\n1  a\n3  b\n", "k name", "1|a / 3|b",
            "line of dashes");
        row("units and a rule", "t,v\ns,m/s\n---,---\n1,2\n3,4\n", "t v", "1|2 / 3|4",
            "line of dashes");
        row("counted rows", "k|name\n1|a\n3|b\n(2 rows)\n", "k name", "1|a / 3|b",
            "1 line of footer");
        row("cells like a count", "k,v\na,b\n(2 rows,3 seats)\n", "k v", "a|b / (2 rows|3 seats)");
        row("dashes as marks", "k,v\n--,--\n1,2\n3,4\n", "k v", "--|-- / 1|2 / 3|4",
            "but for 1 cell");
        row("files joined", "k,v\n1,a\nk,v\n2,b\n", "k v", "1|a / 2|b", "1 repeat of the header");
        row("odd cell in the first row", "1,-,2.5\n2,3,3.5\n3,4,4\n", "column1 column2 column3",
            "1|-|2.5 / 2|3|3.5 / 3|4|4.0", "but for 1 cell");
        row("places as names", "0,1,2,3\n9,3,7,7\n5,1,8,2\n", "0 1 2 3", "9|3|7|7 / 5|1|8|2");
        row("wavelengths as names", "id,400,402,404\n1,9,3,7\n2,5,1,8\n", "id 400 402 404",
            "1|9|3|7 / 2|5|1|8");
        row("no units", "a,b\n<LOD,<LOD\n3,4\n5,6\n", "a b", "<LOD|<LOD / 3|4 / 5|6",
            "but for 1 cell");
        row("two tables", "a,b\n1,2\n3,4\n\nc,d\n5,6\n", "a b", "1|2 / 3|4 / c|d / 5|6",
            "but for 1 cell");
        row("apostrophes on two lines", "name,n\n'tis,1\nfoo,2\nboys',3\n", "name n",
            "'tis|1 / foo|2 / boys'|3");
        row("network addresses", "ip,w\n192.168.100.200,1.250\n", "ip w", "192.168.100.200|1.25");
        row("all quoted, with a title",
            "\"Report\",\"\"\r\n\"\",\"\"\r\n\"k\",\"v\"\r\n\"1\",\"2\"\r\n\"3\",\"4\"\r\n", "k v",
            "1|2 / 3|4", "Skipped 2 lines");
        row("all quoted, with empty rows",
            "\"k\",\"v\"\n\"1\",\"a\"\n\"\",\"\"\n\"\"\n\"2\",\"\"\n", "k v", "1|a / 2|∅",
            "2 empty rows");
        row("all quoted, with a field to spare", "\"k\",\"v\",\"\"\n\"1\",\"a\",\"\"\n", "k v",
            "1|a", "past the last column");
        row("texts quoted, with a title and a footer",
            "\"Rides\";\"\"\n\"k\";\"v\"\n1;2\n3;4\n\"\";\"\"\n\"Source: a survey\";\"\"\n", "k v",
            "1|2 / 3|4", "footer");
        row("empty texts where quotes are needed", "k,v\na,\"b,c\"\n\"\",\"\"\n", "k v",
            "a|b,c / |");
        row("one quoted column keeps its gaps", "\"k\"\n\"1\"\n\"\"\n\"2\"\n", "k", "1 / ∅ / 2");
        row("all quoted but what is missing", "k,v\n\"1\",\"\"\n\"2\",\n", "k v", "1| / 2|∅");
        row("texts quoted, and one empty", "\"k\",\"v\"\n1,\"\"\n2,\"a\"\n", "k v", "1| / 2|a");
        row("one quoted column with a title", "\"A report\"\n\"\"\n\"k\"\n\"1\"\n\"2\"\n\"3\"\n",
            "k", "1 / 2 / 3", "Skipped 2 lines");
        row("one column in a fence", "```\nk\n1\n2\n```\n", "k", "1 / 2", "footer");
        row("NA beside quoted texts", "\"k\",\"v\"\n1,\"EU\"\nNA,NA\n2,\"NA\"\n", "k v",
            "1|EU / ∅|∅ / 2|NA");
        row("NA below a quoted header", "\"k\",\"v\"\n1,EU\n2,NA\n3,\"a,b\"\n", "k v",
            "1|EU / 2|NA / 3|a,b");
        row("a title further right than the table", ",,,printed today\nk,v,,\n1,2,,\n3,4,,\n",
            "k v", "1|2 / 3|4", "Skipped 1 line");
        row("a gap is no footer", "k,v\na,2\n\nb,\n", "k v", "a|2 / b|∅", "1 empty row");
        row("report above numbers", "Set: 3\nMean: 2\nData: Y\n-------\n 1\n 2\n", "column1",
            "1 / 2", "Skipped 4 lines");
    }

    void reads()
    {
        QFETCH(QString, text);
        QFETCH(QString, note);
        for (const std::size_t blockBytes : {0, 1, 7}) {
            const TextFile file(text.toUtf8(), {}, blockBytes);
            QTEST(joined(file.rows()), "rows");
            QTEST(file.source->schema()->names().join(u' '), "names");
            if (note.isEmpty())
                QCOMPARE(file.notes(), note);
            else
                VERIFY_CONTAINS(file.notes(), note);
        }
    }

    void detectedOptionsReadTheSame_data() { reads_data(); }
    void detectedOptionsReadTheSame()
    {
        QFETCH(QString, text);
        const TextFile file(text.toUtf8(), ReadOptions::fromJson(
                                               TextFile(text.toUtf8()).source->detectedOptions()));
        QTEST(joined(file.rows()), "rows");
        QTEST(file.source->schema()->names().join(u' '), "names");
    }

    void refuses_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const QByteArray &text, const char *message) {
            QTest::newRow(name) << text << message;
        };
        const QByteArray many = QByteArray("1,2\n").repeated(100'000);
        row("long row", "a,b\n1,2\n3,4,5\n6,7\n", "line 3: Expected 2 fields but found 3");
        row("short row", "a,b\n\"x\ny\",2\n3\n", "line 4: Expected 2 fields but found 1");
        row("late row", "a,b\n" + many + "3,4,5\n" + many,
            "line 100002: Expected 2 fields but found 3");
        row("all rows short", "a,b,c\n1,2\n3,4\n5,6\n", "line 2: Expected 3 fields but found 2");
        row("short first row", "1,2\n3,4,5\n6,7,8\n", "line 1: Expected 3 fields but found 2");
        row("unclosed quote", "a,b\n1,2\n3,\"x\n4,5\n",
            "line 3: A quote opened in this record is never closed");
        row("late unclosed quote", "a,b\n" + many + "3,\"x\n" + many, "line 100002: A quote");
        row("two stray quotes", "a,b\n1,\"x\n2,y\"z\n3,4\n", "line 2: A quote");
        row("legacy encoding", "a,b\n1,x\n2,caf\xe9\n",
            "line 3: The text is not in the UTF-8 encoding");
        row("empty", "\n\n", "The file is empty");
        row("binary", QByteArray("\x01\0\x02\0", 4), "This is not text");
        row("too wide", QByteArray("1,").repeated(300'000), "limit of 200,000 columns");
        row("endless record", "a,b\n" + many + "3,\"" + QByteArray(65 << 20, 'x'),
            "line 100002: The record that starts here");
    }

    void refuses()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        VERIFY_CONTAINS(messageFrom([&] { TextFile(text).rows(); }), message);
    }

    void correctsAGuess_data()
    {
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("early");
        QTest::addColumn<QString>("late");
        QTest::addColumn<QString>("lastRow");
        QTest::newRow("escapes") << "k,v\n"
                                 << "1,abc\n"
                                 << "2,\"a \\\"b\\\", c\"\n"
                                 << "2|a \"b\", c";
        QTest::newRow("single quotes") << "k,v\n"
                                       << "1,abc\n"
                                       << "2,'a,b'\n"
                                       << "2|a,b";
        QTest::newRow("doubled tabs") << ""
                                      << "1\t200\n"
                                      << "3\t\t4\n"
                                      << "3|4";
        QTest::newRow("unnamed last column") << "k,v,\n"
                                             << "1,20,\n"
                                             << "3,4,5\n"
                                             << "3|4|5";
        QTest::newRow("quotes as text") << "k\tv\n"
                                        << "1\tabc\n"
                                        << "2\t\"a\n3\tb\" c\n4\t\"d\" e\n"
                                        << "4|\"d\" e";
    }

    void correctsAGuess()
    {
        QFETCH(QString, header);
        QFETCH(QString, early);
        QFETCH(QString, late);
        const Rows rows = TextFile((header + early.repeated(15'000) + late).toUtf8()).rows();
        QCOMPARE(rows.size(), 15'000 + late.count(u'\n'));
        QTEST(rows.last().join(u'|'), "lastRow");
    }

    void setsBadRowsAside()
    {
        const QByteArray text = "a,b\n1,2\n3\n4,5\n6,7,8\n9,10\n";
        const TextFile strict(text);
        Job job;
        QCOMPARE(fetchRows(*strict.source, job, 0, 10, Cells::Texts)->rows(), 3U);
        const auto error = errorFrom([&] { strict.rows(); });
        QVERIFY(error);

        const TextFile file(text, ReadOptions().with(error->fixes().first().options));
        QCOMPARE(joined(file.rows()), "1|2 / 4|5 / 9|10");
        QStringList listed;
        file.source->listBadRows([&](const BadRow &row) {
            listed << QString::number(row.place.line) + u':' + row.text.c_str();
        });
        QCOMPARE(listed, QStringList({"3:3", "5:6,7,8"}));
        QCOMPARE(file.source->badRowCount(), 2U);
    }

    void readsALegacyEncodingInOneClick()
    {
        const QByteArray text = "t(\xb0)\n1\n";
        const auto error = errorFrom([&] { TextFile(text).rows(); });
        QVERIFY(error);
        QCOMPARE(TextFile(text, ReadOptions().with(error->fixes().first().options)).columns(),
                 "t(°):integer");
    }

    void takesNamesFromANamesFile()
    {
        const Folder folder;
        folder.write(
            "cars.names",
            "| About cars.\ngood, bad.\n\ndoors: continuous.\ncolour: red,\n  blue. | paint\n");
        Job job;
        const auto source = csv::open(
            openFile(folder.write("cars.data", "2,red,good\n4,blue,bad\n"), job), {}, job);
        QCOMPARE(source->schema()->names(), QStringList({"doors", "colour", "class"}));
        QCOMPARE(source->schema()->label, 2U);
    }

    void findsTheDelimiterBesideVeryLongCells()
    {
        const QByteArray prose =
            QByteArray("One, two; three | four\tand so on.\nAgain.\n").repeated(8000);
        for (const char delimiter : {',', ';', '|', '\t'}) {
            const QByteArray row = QByteArray("7") + delimiter + '"' + prose + "\"\n";
            const TextFile file(QByteArray("id") + delimiter + "text\n" + row.repeated(5));
            QVERIFY(file.rows() == Rows(5, {"7", prose}));
        }
    }

    void jumpsToAnyRow()
    {
        QByteArray text = "n,note\n";
        for (int row = 0; row < 20'000; ++row)
            text += QByteArray::number(row) + (row % 7 ? ",x\n" : ",\"two\nlines\"\n");
        const TextFile file(text, {}, 4096);
        Job job;
        for (const std::uint64_t row : {15'000, 3, 19'999, 7'777})
            QCOMPARE(fetchRows(*file.source, job, row, 5, Cells::Values)->column(0).integers[0],
                     std::int64_t(row));
        QCOMPARE(file.source->rowCount(), 20'000U);
    }
};

RIFFLE_TEST(DialectTest)

} // namespace riffle::test

#include "dialect_test.moc"
