#include "support/table_folder.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <random>

using namespace riffle;
using namespace riffle::test;

class AvroTest : public QObject
{
    Q_OBJECT

    TableFolder m_folder;

    static QByteArray number(std::int64_t value);
    static QByteArray sized(const QByteArray &bytes);
    static QByteArray record(const QByteArray &type);
    /// A container of one block, whose records have one field.
    QString make(const QByteArray &type, int count, const QByteArray &data) const;
    /// The rows as Apache's library reads them, with the original labels and in Riffle's spelling.
    Rows readByApache(const QString &name) const;
    QJsonArray fieldsOfJsonFile(const QString &name) const;

private slots:
    void readsValues_data();
    void readsValues();
    void aLateValueRevisesAGuess();
    void readsEveryCodecInBlocksOfAnySize();
    void damageIsAnErrorAndNeverACrash();
    void readsTheJsonEncoding();
    void namesAndSymbolsBecomeLegalWithoutCollisions();
    void lateGapsAndLabelsAreWritten();
    void thousandsOfColumnsAreWritten();
    void apacheReadsEveryTypeAndCodec();
    void apacheReadsRealTables();
    void samoaGetsDoublesAndEnumsWithTheLabelLast();
    void samoaRefusesWhatItWouldMisread();
    void readsRealFiles_data();
    void readsRealFiles();
};

QByteArray AvroTest::number(std::int64_t value)
{
    QByteArray bytes;
    auto zigzag = std::uint64_t(value) << 1 ^ std::uint64_t(value >> 63);
    for (; zigzag >= 0x80; zigzag >>= 7)
        bytes += char(zigzag | 0x80);
    return bytes + char(zigzag);
}

QByteArray AvroTest::sized(const QByteArray &bytes)
{
    return number(bytes.size()) + bytes;
}

QByteArray AvroTest::record(const QByteArray &type)
{
    return R"({"type":"record","name":"R","fields":[{"name":"v","type":)" + type + "}]}";
}

QString AvroTest::make(const QByteArray &type, int count, const QByteArray &data) const
{
    const QByteArray marker(16, 'M');
    return m_folder.write("t.avro", "Obj\x01" + number(1) + sized("avro.schema")
                                        + sized(record(type)) + number(0) + marker + number(count)
                                        + sized(data) + marker);
}

Rows AvroTest::readByApache(const QString &name) const
{
    const QString json = m_folder.python(R"(
import avro.datafile, avro.io, datetime, json
reader = avro.datafile.DataFileReader(open(')"
                                         + name + R"(', 'rb'), avro.io.DatumReader())
labels = {}
for field in json.loads(reader.schema)['fields']:
    kind = field['type'][1] if isinstance(field['type'], list) else field['type']
    if 'riffle.labels' in kind:
        labels[field['name']] = dict(zip(kind['symbols'], kind['riffle.labels']))
def spell(name, value):
    if value is None: return '∅'
    if isinstance(value, datetime.datetime): return value.replace(tzinfo=None).isoformat()
    if isinstance(value, bool): return str(value).lower()
    return labels[name][value] if name in labels else str(value)
print(json.dumps([[spell(*cell) for cell in row.items()] for row in reader])))");
    Rows rows;
    for (const auto &row : QJsonDocument::fromJson(json.toUtf8()).array())
        rows << row.toVariant().toStringList();
    return rows;
}

QJsonArray AvroTest::fieldsOfJsonFile(const QString &name) const
{
    return QJsonDocument::fromJson(m_folder.content(name).split('\n').first())
        .object()["fields"]
        .toArray();
}

void AvroTest::readsValues_data()
{
    QTest::addColumn<QByteArray>("type");
    QTest::addColumn<QByteArray>("data");
    QTest::addColumn<QString>("columns");
    QTest::addColumn<QString>("expected");
    const auto add = [](const char *name, const QByteArray &type, const QByteArray &data,
                        const QString &columns, const QString &expected) {
        QTest::newRow(name) << type << data << columns << expected;
    };
    const auto logical = [](const QByteArray &base, const QByteArray &name,
                            const QByteArray &more = "") {
        return QByteArray(R"({"type":")" + base + R"(","logicalType":")" + name + '"' + more + '}');
    };
    const auto hex = QByteArray::fromHex;
    add("negative counts", R"({"type":"array","items":"long"})", hex("03040A0C01020E00"), "v:text",
        "[5,6,7]");
    add("map", R"({"type":"map","values":["null","string"]})",
        number(2) + sized("a\"") + number(1) + sized("x") + sized("b") + number(0) + number(0),
        "v:text", R"({"a\"":"x","b":null})");
    add("smallest long", R"("long")", number(INT64_MIN), "v:integer", "-9223372036854775808");
    add("float", R"("float")", hex("0000c03f"), "v:real", "1.5");
    add("null", R"("null")", "", "v:text", "∅");
    add("null second", R"(["int","null"])", number(1), "v:integer", "∅");
    add("union of numbers", R"(["null","int","double"])", number(1) + number(4), "v:real", "4.0");
    add("union past a double", R"(["long","double"])", number(0) + number(9007199254740993),
        "v:text", "9007199254740993");
    add("mixed union", R"(["int","string"])", number(1) + sized("a b"), "v:text", "a b");
    add("bytes of text", R"("bytes")", sized("é"), "v:text", "é");
    add("other bytes", R"({"type":"fixed","name":"F","size":2})", hex("ff00"), "v:text", "0xff00");
    add("decimal", logical("bytes", "decimal", R"(,"precision":30,"scale":2)"), sized(hex("ff85")),
        "v:real", "-1.23");
    add("long decimal", logical("bytes", "decimal", R"(,"precision":30,"scale":2)"),
        sized(hex("ff0000000000000000")), "v:text", "-184467440737095516.16");
    add("date", logical("int", "date"), number(-1), "v:date", "1969-12-31");
    add("time", logical("int", "time-millis"), number(3'723'004), "v:text", "01:02:03.004");
    add("milliseconds", logical("long", "timestamp-millis"), number(1500), "v:datetime",
        "1970-01-01T00:00:01.500");
    add("nanoseconds", logical("long", "timestamp-nanos"), number(-1), "v:text",
        "1969-12-31T23:59:59.999999999");
    add("no calendar year", logical("long", "timestamp-millis"), number(INT64_MAX), "v:text",
        "9223372036854775807");
    add("unknown logical type", logical("long", "furlongs"), number(3), "v:integer", "3");
    add("uuid", logical("fixed", "uuid", R"(,"name":"U","size":16)"), QByteArray(16, 0x11),
        "v:text", "11111111-1111-1111-1111-111111111111");
    add("duration", logical("fixed", "duration", R"(,"name":"D","size":12)"),
        hex("010000000200000003000000"), "v:text", R"({"months":1,"days":2,"milliseconds":3})");
    add("absent record",
        R"(["null",{"type":"record","name":"P","fields":[{"name":"x","type":"int"},{"name":"y","type":"string"}]}])",
        number(0), "v.x:integer v.y:text", "∅|∅");
    add("record in itself", R"(["null","R"])", number(1) + number(1) + number(0), "v:text",
        R"({"v":{"v":null}})");
}

void AvroTest::readsValues()
{
    QFETCH(QByteArray, type);
    QFETCH(QByteArray, data);
    QTEST(joined(m_folder.rows(make(type, 1, data))), "expected");
    QTEST(m_folder.columns("t.avro"), "columns");
}

void AvroTest::aLateValueRevisesAGuess()
{
    const auto source =
        m_folder.open(make(R"("bytes")", 200'001, sized("a").repeated(200'000) + sized("\xff")));
    const Rows rows = rowsOf(*source);
    QCOMPARE(joined(Rows{rows.first(), rows.last()}), "0x61 / 0xff");
    VERIFY_CONTAINS(joined(source->notes()), "hexadecimal");
}

void AvroTest::readsEveryCodecInBlocksOfAnySize()
{
    m_folder.python(R"(
import avro.datafile, avro.io, avro.schema, bz2, hashlib, io, lzma, snappy, zlib, zstandard
text = '{"type":"record","name":"R","fields":[{"name":"n","type":"long"},{"name":"s","type":"string"}]}'
rows = [{'n': n, 's': hashlib.shake_128(b'%d' % n).hexdigest(1500)} for n in range(900)]
schema = avro.schema.parse(text)
for codec in ('null', 'deflate', 'snappy', 'zstandard', 'bzip2'):
    with avro.datafile.DataFileWriter(open(codec + '.avro', 'wb'), avro.io.DatumWriter(), schema, codec) as out:
        for row in rows: out.append(row)
def encoded(kind, *values):
    out = io.BytesIO()
    for value in values: avro.io.DatumWriter(avro.schema.parse(kind)).write(value, avro.io.BinaryEncoder(out))
    return out.getvalue()
data = encoded(text, *rows)
for codec, packed in {'null': data, 'deflate': zlib.compress(data, 1)[2:-4], 'bzip2': bz2.compress(data, 1),
        'snappy': snappy.compress(data) + zlib.crc32(data).to_bytes(4, 'big'),
        'zstandard': zstandard.compress(data), 'xz': lzma.compress(data, preset=0)}.items():
    header = encoded('{"type":"map","values":"string"}', {'avro.schema': text, 'avro.codec': codec})
    block = encoded('"long"', len(rows), len(packed)) + packed + b'M' * 16
    open(codec + '-whole.avro', 'wb').write(b'Obj\1' + header + b'M' * 16 + block))");
    const Rows expected = m_folder.rows("null.avro");
    QCOMPARE(expected.size(), 900);
    QCOMPARE(expected[899][1].size(), 3000);
    for (const char *name :
         {"deflate", "snappy", "zstandard", "bzip2", "null-whole", "deflate-whole", "snappy-whole",
          "zstandard-whole", "bzip2-whole", "xz-whole"}) {
        const auto source = m_folder.open(name + QString(".avro"));
        QVERIFY2(rowsOf(*source) == expected, name);
        QCOMPARE(source->rowCount(), 900U);
        Job job;
        QCOMPARE(fetchRows(*source, job, 850, 1, Cells::Values)->column(0).integers[0], 850);
    }
}

void AvroTest::damageIsAnErrorAndNeverACrash()
{
    m_folder.write("t.csv", "n,s,c\n" + QByteArray("1,x,a\n,\"y z\",a\n").repeated(20));
    std::mt19937 random(1);
    for (const char *codec : {"null", "deflate", "snappy", "zstandard"}) {
        m_folder.convert("t.csv", "whole.avro", {.codec = codec});
        const QByteArray whole = m_folder.content("whole.avro");
        for (int cut = 1; cut < 30; ++cut)
            VERIFY_CONTAINS(
                messageFrom([&] { m_folder.rows(m_folder.write("t.avro", whole.chopped(cut))); }),
                "ends before");
        int errors = 0;
        for (int trial = 0; trial < 150; ++trial) {
            QByteArray damaged = whole;
            damaged[4 + qsizetype(random() % (whole.size() - 4))] = char(random());
            errors +=
                errorFrom([&] { m_folder.rows(m_folder.write("t.avro", damaged)); }).has_value();
        }
        QVERIFY(errors > 75);
    }
}

void AvroTest::readsTheJsonEncoding()
{
    m_folder.write(
        "t.avro",
        R"({"namespace":"a.b", "type":"record","name":"R","fields":[{"name":"x","type":["null","double"]},{"name":"c","type":["null",{"type":"enum","name":"L","symbols":["p-1","q"]}]},{"name":"n","type":"int","default":7}]}  
{"x":{"double":1.5},"c":{"a.b.L":"q"},"n":1}   

{"n":2, "c":"p-1","x":-Infinity}
{"x":null}
 )");
    QCOMPARE(m_folder.open("t.avro")->format(), "avro-json");
    QCOMPARE(joined(m_folder.rows("t.avro")), "1.5|q|1 / -inf|p-1|2 / ∅|∅|7");
    m_folder.write("t.avro", record(R"("int")") + "\n{\"v\":1}\n{\"v\":\"x\"}\n");
    const QString message = messageFrom([&] { m_folder.rows("t.avro"); });
    VERIFY_CONTAINS(message, "line 3");
    VERIFY_CONTAINS(message, "does not fit the type of the field “v”");
}

void AvroTest::namesAndSymbolsBecomeLegalWithoutCollisions()
{
    m_folder.write("t.arff", "@relation r\n@attribute 'a b' {x-1,x_1,x.1,'',<=5}\n@attribute "
                             "a_b real\n@attribute 1 string\n@data\nx.1,?,s\n'',2,s,{3}\n");
    m_folder.convert("t.arff", "t.avro", {}, "avro-json");
    const QJsonArray fields = fieldsOfJsonFile("t.avro");
    QCOMPARE(fields[0]["name"].toString() + fields[1]["name"].toString()
                 + fields[2]["name"].toString(),
             "a_b_2a_b_1");
    QCOMPARE(fields[0]["type"]["symbols"], QJsonArray({"x_1_2", "x_1", "x_1_3", "_", "le_5"}));
    QVERIFY(m_folder.content("t.avro").endsWith(
        R"({"a_b_2":"_","a_b":{"double":2.0},"_1":"s","weight":3.0})"
        "\n"));
    QCOMPARE(m_folder.schema("t.avro"), m_folder.schema("t.arff"));
}

void AvroTest::lateGapsAndLabelsAreWritten()
{
    m_folder.write("t.csv", "n,c\n" + QByteArray("1,b\n").repeated(150'000) + ",a\n");
    m_folder.convert("t.csv", "t.avro");
    QCOMPARE(m_folder.schema("t.avro")[1].labels, std::vector<std::string>({"a", "b"}));
    QCOMPARE(m_folder.rows("t.avro").last(), QStringList({none, "a"}));
    m_folder.save(*m_folder.open("t.csv"), "alone.avro", {}, {}, 1);
    QVERIFY(m_folder.content("alone.avro") == m_folder.content("t.avro"));
}

void AvroTest::thousandsOfColumnsAreWritten()
{
    m_folder.write("t.csv", (QByteArray("1,").repeated(2999) + "2\n").repeated(3));
    for (const char *encoding : {"avro", "avro-json"}) {
        m_folder.convert("t.csv", "t.avro", {}, encoding);
        QCOMPARE(m_folder.rows("t.avro"), m_folder.rows("t.csv"));
    }
}

void AvroTest::apacheReadsEveryTypeAndCodec()
{
    m_folder.write("t.csv", "n,x,ok,day,time,note,kind\n-9007199254740993,0.1,true,1969-07-20,"
                            "2020-01-02T03:04:05.000006,\"é, \"\"q\"\"\",<=50K\n,,,,,,<=50K\n");
    for (const char *codec : {"null", "deflate", "snappy", "zstandard"}) {
        m_folder.convert("t.csv", "t.avro", {.codec = codec});
        QCOMPARE(readByApache("t.avro"), m_folder.rows("t.csv"));
    }
}

void AvroTest::apacheReadsRealTables()
{
    REQUIRE_REAL_DATA();
    for (const char *name : {"uci/iris.data", "uci/adult.data"}) {
        m_folder.convert(realData(name), "t.avro");
        QCOMPARE(readByApache("t.avro"), m_folder.rows(realData(name)));
        QCOMPARE(m_folder.schema("t.avro").fields.back().type, Type::Category);
    }
}

void AvroTest::samoaGetsDoublesAndEnumsWithTheLabelLast()
{
    m_folder.write("t.csv", "kind,n,ok\nx-1,1,true\ny,2,false\n");
    m_folder.convert("t.csv", "t.avro", {.samoa = true, .label = "kind"}, "avro-json");
    const QJsonArray fields = fieldsOfJsonFile("t.avro");
    QCOMPARE(fields[0]["type"], "double");
    QCOMPARE(fields[1]["type"]["type"], "enum");
    QCOMPARE(m_folder.content("t.avro").split('\n')[1], R"({"n":1.0,"ok":"true","kind":"x_1"})");

    m_folder.write("t.svm", "1 2:0.5\n");
    m_folder.convert("t.svm", "t.avro", {.samoa = true});
    QCOMPARE(joined(readByApache("t.avro")), "0.0|0.5|1.0");
}

void AvroTest::samoaRefusesWhatItWouldMisread()
{
    m_folder.write("t.csv", "day,note,n,y\n2020-01-01,a,1,p\n2020-01-02,b,,p\n");
    const QString message =
        messageFrom([&] { m_folder.convert("t.csv", "refused.avro", {.samoa = true}); });
    VERIFY_CONTAINS(message, "“day” holds dates; “note” holds free text; “n” has 1 missing "
                             "value, the first in row 2");
    QVERIFY(!m_folder.entries().contains("refused.avro"));
}

void AvroTest::readsRealFiles_data()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<int>("rows");
    QTest::addColumn<QString>("last");
    QTest::newRow("all types")
        << "alltypes_plain" << 8
        << "1|false|1|1|1|10|1.100000023841858|10.1|01/01/09|1|2009-01-01T00:01:00";
    QTest::newRow("decimal") << "fixed_length_decimal" << 24 << "24.0";
    QTest::newRow("nested")
        << "nested_records" << 2
        << R"(bbb|20|3.14|[{"f2_1":false,"f2_2":10.199999809265137}]|∅|[null,{"f4_1":300}])";
    QTest::newRow("enums") << "simple_enum" << 4 << "d|f|i";
    QTest::newRow("timestamps") << "timestamp_logical_types" << 2
                                << "2" + QString("|1970-01-01T00:00:01").repeated(6);
    for (const char *name : {"weather", "weather-deflate", "weather-snappy", "weather-zstd"})
        QTest::newRow(name) << name << 5 << "012650-99999|-655509600000|78";
}

void AvroTest::readsRealFiles()
{
    REQUIRE_REAL_DATA();
    QFETCH(QString, name);
    const Rows rows = m_folder.rows(realData("avro/" + name + ".avro"));
    QTEST(int(rows.size()), "rows");
    QTEST(rows.last().join(u'|'), "last");
}

RIFFLE_TEST(AvroTest)
#include "avro_test.moc"
