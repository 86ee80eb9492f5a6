#include "support/table_folder.h"

namespace riffle::test {

class ParquetTest : public QObject
{
    Q_OBJECT

    std::optional<TableFolder> m_folder;

    static inline const QString mixedTable = R"(
def cells(of, type=None, gap=7): return pa.array([of(r) if r % gap else None for r in range(20000)], type)
t = pa.table({'i': cells(lambda r: r * r), 'f': cells(lambda r: r % 300 / 8 - 9, pa.float32(), 3),
  's': cells(lambda r: 'x' * (r % 500) + str(r)), 'c': cells(lambda r: 'é' * (r % 3), gap=9000),
  'b': cells(lambda r: r % 5 == 0), 'u': cells(lambda r: 2**32 - r, pa.uint32()),
  'v': cells(lambda r: [-1, r % 100], pa.list_(pa.int8())), 'none': cells(int, pa.int64(), 1),
  'd': cells(lambda r: dt.date(1960, 1, 1) + dt.timedelta(r))})
)";

    QString python(const QString &script) const
    {
        return m_folder->python(
            "import pyarrow as pa, pyarrow.parquet as pq, datetime as dt, decimal\n" + script);
    }
    static bool hasArrow()
    {
#ifdef RIFFLE_PARQUET
        return true;
#else
        return false;
#endif
    }

private slots:
    void init()
    {
        m_folder.emplace();
        if (hasArrow() == (QByteArray(QTest::currentTestFunction()) == "saysHowToGetSupport"))
            QSKIP(hasArrow() ? "This build has Arrow." : "This build has no Arrow.");
    }

    void saysHowToGetSupport()
    {
        m_folder->write("t.parquet", "PAR1\x15\x04");
        VERIFY_CONTAINS(messageFrom([&] { m_folder->open("t.parquet"); }), "./run build");
    }

    void readsEachType()
    {
        python(R"(
pq.write_table(pa.table({
  'i': pa.array([-3, None], pa.int8()), 'u': pa.array([2**64 - 1, 1], pa.uint64()),
  'f': pa.array([0.5, float('nan')], pa.float32()), 'b': [True, None],
  'd': [dt.date(1969, 7, 20), None], 't': pa.array([1500, None], pa.timestamp('ms', 'UTC')),
  's': pa.array(['', None], pa.large_string()), 'c': pa.array(['hi', 'lo']).dictionary_encode(),
  'm': pa.array([decimal.Decimal('1.25'), None], pa.decimal128(18, 2)), 'raw': [b'\xff\0', b'ok'],
  'v': pa.array([[1, 2], None], pa.list_(pa.uint8())), 'w': pa.array([[1, 2], [3, None]], pa.list_(pa.float32(), 2)),
  'ragged': [[1], [2, 3]], 'r': [{'x': 1, 'y': ['a']}, None]}), 't.parquet'))");
        const auto source = m_folder->open("t.parquet");
        QCOMPARE(columnsOf(*source).join(u' '),
                 "i:integer u:text f:real b:boolean d:date t:datetime s:text c:category m:real "
                 "raw:text v:tensor w:tensor ragged:text r.x:integer r.y:text");
        const Rows rows = rowsOf(*source);
        QCOMPARE(rows[0].join(u'|'), "-3|18446744073709551615|0.5|true|1969-07-20|1970-01-01T00:00:"
                                     "01.500||hi|1.25|0xff00|[1,2]|[1,2]|[1]|1|[\"a\"]");
        QCOMPARE(rows[1].join(u'|'), "∅|1|∅|∅|∅|∅|∅|lo|∅|ok|∅|[3,nan]|[2,3]|∅|∅");
    }

    void pyArrowReadsBackWhatItWrote()
    {
        const QString table = R"(
t = pa.table({'i': [1, None, -2**63], 'f': [0.1, None, float('inf')], 'b': [True, None, False],
  'd': [dt.date(2024, 2, 29), None, dt.date(1, 1, 1)], 't': [dt.datetime(2024, 1, 2, 3, 4, 5, 6), None, None],
  's': ['007', None, ''], 'c': pa.array(['hi', None, 'lo']).dictionary_encode(),
  'v': pa.array([[1, 2, 3], None, [4, 5, 6]], pa.list_(pa.float32()))})
)";
        python(table + "pq.write_table(t, 'in.parquet')");
        m_folder->save(*m_folder->open("in.parquet"), "out.parquet");
        QCOMPARE(python(table
                        + "u = pq.read_table('out.parquet')\nprint(u.to_pylist() == t.to_pylist(), "
                          "u.schema.types == t.schema.types)"),
                 "True True");
    }

    void keepsNarrowNumbersWhileTheyFit()
    {
        const QString table = R"(
t = pa.table({'a': pa.array([-128, None], pa.int8()), 'b': pa.array([2**32 - 1, 0], pa.uint32()),
  'c': pa.array([0.1, None], pa.float32())})
)";
        python(table + "pq.write_table(t, 'in.parquet')");
        m_folder->save(*m_folder->open("in.parquet"), "out.parquet");
        QCOMPARE(python(table + "print(pq.read_table('out.parquet').equals(t))"), "True");

        const Schema outgrown{{{.name = "a", .type = Type::Integer, .element = Element::I8},
                               {.name = "b", .type = Type::Real, .element = Element::F32},
                               {.name = "c", .type = Type::Real, .element = Element::U8}}};
        MadeSource made(outgrown, 3000, [](std::uint64_t row, StoredBatch &batch) {
            batch.column(0).appendInteger(row == 2999 ? 128 : 0);
            batch.column(1).appendReal(row == 2999 ? 0.1 : 0.5);
            batch.column(2).appendReal(0.5);
        });
        m_folder->save(made, "wide.parquet");
        QCOMPARE(python("print(*pq.read_schema('wide.parquet').types)"), "int64 double double");
        QCOMPARE(rowsOf(*m_folder->open("wide.parquet")), rowsOf(made));
    }

    void keepsShapesLabelsAndSparseRows()
    {
        m_folder->write("t.arff", "@relation r\n@attribute c {lo,mid,hi}\n@data\nhi\nlo\n");
        m_folder->save(*m_folder->open("t.arff"), "labels.parquet");
        QCOMPARE((*m_folder->open("labels.parquet")->schema())[0].labels,
                 std::vector<std::string>({"lo", "mid", "hi"}));
        QCOMPARE(python("print(*pq.read_table('labels.parquet')['c'].chunk(0).dictionary)"),
                 "lo mid hi");

        m_folder->write("t.svm", "1 3:0.5 1000000:2\n0\n");
        m_folder->save(*m_folder->open("t.svm"), "sparse.parquet");
        QCOMPARE(rowsOf(*m_folder->open("sparse.parquet")), rowsOf(*m_folder->open("t.svm")));
        QCOMPARE(python("print(*pq.read_table('sparse.parquet')['features'].to_pylist())"),
                 "{'indices': [2, 999999], 'values': [0.5, 2.0]} {'indices': [], 'values': []}");

        const Schema images{
            {{.name = "pixels", .type = Type::Tensor, .shape = {2, 3}, .element = Element::U8}}};
        MadeSource made(images, 5, [](std::uint64_t row, StoredBatch &batch) {
            std::fill_n(batch.column(0).elements.extend(6), 6, char(row));
            batch.column(0).missing.append(0);
        });
        m_folder->save(made, "images.parquet");
        QCOMPARE(m_folder->open("images.parquet")->schema()->fields, images.fields);
    }

    void jumpsAcrossRowGroups()
    {
        python("pq.write_table(pa.table({'n': range(700000), 's': pa.array([str(i // 1000) for i "
               "in range(700000)]).dictionary_encode()}), 't.parquet', row_group_size=300000)");
        const auto source = m_folder->open("t.parquet");
        Job job;
        for (const std::uint64_t row : {0, 299'999, 450'000, 699'998}) {
            const auto rows = fetchRows(*source, job, row, 2, Cells::Values);
            QCOMPARE(rows->column(0).integers[1], std::int64_t(row + 1));
            QCOMPARE(rows->column(1).texts[1], std::to_string((row + 1) / 1000));
        }
        m_folder->save(*source, "one.parquet", {}, {}, 1);
        m_folder->save(*source, "four.parquet", {}, {}, 4);
        QVERIFY(contentOf(m_folder->filePath("one.parquet"))
                == contentOf(m_folder->filePath("four.parquet")));
    }

    void copiesManyColumnsAcrossBatchesAndRowGroups()
    {
        python("pq.write_table(pa.table({f'c{c}': [None if r % 9 == 0 else r + c for r in "
               "range(2500)] for c in range(600)}), 't.parquet', row_group_size=1500)");
        Job job;
        const auto rows = fetchRows(*m_folder->open("t.parquet"), job, 0, 2500, Cells::Values);
        for (std::size_t row = 0; row < 2500; ++row) {
            QCOMPARE(rows->column(599).integers[row], std::int64_t(row % 9 == 0 ? 0 : row + 599));
            QCOMPARE(rows->column(0).missing[row] != 0, row % 9 == 0);
        }
        m_folder->save(*m_folder->open("t.parquet"), "copy.parquet");
        QCOMPARE(python("print(pq.read_table('copy.parquet').equals(pq.read_table('t.parquet')))"),
                 "True");
    }

    void readsEveryKindOfPage_data()
    {
        QTest::addColumn<QString>("options");
        QTest::newRow("dictionaries that overflow") << "dictionary_pagesize_limit=2000";
        QTest::newRow("zstd") << "compression='zstd', write_page_checksum=True";
        QTest::newRow("gzip, plain") << "compression='gzip', use_dictionary=False";
        QTest::newRow("not compressed") << "compression='none'";
        QTest::newRow("second version") << "compression='lz4', data_page_version='2.0'";
        QTest::newRow("deltas") << "compression='zstd', data_page_version='2.0', "
                                   "use_dictionary=False, column_encoding=dict("
                                   "i='DELTA_BINARY_PACKED', f='BYTE_STREAM_SPLIT', "
                                   "s='DELTA_BYTE_ARRAY', c='DELTA_LENGTH_BYTE_ARRAY')";
    }
    void readsEveryKindOfPage()
    {
        QFETCH(QString, options);
        python(mixedTable
               + "pq.write_table(t, 't.parquet', data_page_size=3000, row_group_size=9000, "
               + options + ")");
        const auto source = m_folder->open("t.parquet");
        m_folder->save(*source, "copy.parquet", {}, {}, 4);
        QCOMPARE(python(mixedTable + "print(pq.read_table('copy.parquet').equals(t))"), "True");
        for (const std::uint64_t row : {1, 4'502, 8'999, 9'001, 19'998}) {
            const auto cells = fetchRows(*source, m_folder->job, row, 1, Cells::Values);
            QCOMPARE(cells->column(0).integers[0], std::int64_t(row * row));
            QCOMPARE(cells->column(2).texts[0], std::string(row % 500, 'x') + std::to_string(row));
        }
    }

    void decodesOnlyTheCellsThatAreWanted()
    {
        python(mixedTable + "pq.write_table(t, 't.parquet', data_page_size=3000)");
        std::atomic<int> batches = 0;
        std::atomic<int> right = 0;
        m_folder->open("t.parquet")->scan(m_folder->job, {}, [&](const Batch &batch, std::size_t) {
            Column scratch;
            if (++batches; batch.firstRow + batch.rows() == 20'000) {
                const std::size_t row = 19'998 - batch.firstRow;
                right += batch.values(0, scratch).integers[row] == std::int64_t(19'998) * 19'998;
                right += batch.values(6, scratch).elements[2 * row + 1] == 98;
            }
            return Commit();
        });
        QVERIFY(batches > 2);
        QCOMPARE(right.load(), 2);
    }

    void writesExtremesThatReadersCanTrust()
    {
        python(mixedTable + "pq.write_table(t, 't.parquet')");
        for (const QString codec : {"null", "deflate", "snappy", "zstandard"}) {
            m_folder->save(*m_folder->open("t.parquet"), "copy.parquet", {.codec = codec});
            QCOMPARE(python(mixedTable + R"(
def figures(name):
    group = pq.read_metadata(name).row_group(0)
    each = (group.column(c).statistics for c in range(group.num_columns))
    return [(s.has_min_max and (s.min, s.max), s.null_count, s.num_values) for s in each]
print(figures('copy.parquet') == figures('t.parquet'),
      pq.read_table('copy.parquet', page_checksum_verification=True).equals(t)))"),
                     "True True");
        }
    }

    void readsANullAmongListsOfAFixedSize()
    {
        // Written as any list is, and then declared to be of a fixed size, as Polars does it.
        python(R"(
import base64
t = pa.table({'v': pa.array([[1, 2], None, [3, 4]], pa.list_(pa.float32())), 'c': pa.array(['a', 'b', 'a']).dictionary_encode()})
declared = t.schema.set(0, pa.field('v', pa.list_(pa.float32(), 2)))
with pq.ParquetWriter('t.parquet', t.schema, store_schema=False) as file:
    file.write_table(t)
    file.add_key_value_metadata({'ARROW:schema': base64.b64encode(declared.serialize())}))");
        QCOMPARE(m_folder->columns("t.parquet"), "v:tensor c:category");
        QCOMPARE(m_folder->cells("t.parquet"), "[1,2]|a / ∅|b / [3,4]|a");
    }

    void readsDifferencesOf32BitIntegersTakenInAnyWidth()
    {
        // The second file's footer is made to call its 64-bit column a 32-bit one, as DuckDB's
        // does.
        python(R"(
for name, type in ('narrow', pa.int32()), ('wide', pa.int64()):
    pq.write_table(pa.table({'n': pa.array([2**31 - 1, -2**31, None, 5], type)}), name + '.parquet', store_schema=False,
                   write_statistics=False, use_dictionary=False, column_encoding='DELTA_BINARY_PACKED')
wide = open('wide.parquet', 'rb').read()
for int64 in b'\x15\x04\x25\x02\x18\x01n', b'\x15\x04\x19\x25':
    assert wide.count(int64) == 1
    wide = wide.replace(int64, b'\x15\x02' + int64[2:])
open('wide.parquet', 'wb').write(wide))");
        for (const QString name : {"narrow.parquet", "wide.parquet"}) {
            QCOMPARE(m_folder->schema(name)[0].element, Element::I32);
            QCOMPARE(m_folder->cells(name), "2147483647 / -2147483648 / ∅ / 5");
        }
    }

    void offersTextForWhatItCannotHold()
    {
        python("pq.write_table(pa.table({'t': pa.array([1], pa.timestamp('ns'))}), 't.parquet')");
        const auto error = errorFrom([&] { rowsOf(*m_folder->open("t.parquet")); });
        QVERIFY(error);
        QCOMPARE(rowsOf(*m_folder->open("t.parquet",
                                        ReadOptions().with(error->fixes().first().options))),
                 Rows{{"1970-01-01 00:00:00.000000001"}});
    }

    void reportsDamage()
    {
        m_folder->write("t.csv", "n\n" + QByteArray("1\n22\n333\n").repeated(500));
        m_folder->save(*m_folder->open("t.csv"), "t.parquet");
        QByteArray bytes = contentOf(m_folder->filePath("t.parquet"));
        m_folder->write("cut.parquet", bytes.chopped(20));
        VERIFY_CONTAINS(messageFrom([&] { m_folder->open("cut.parquet"); }),
                        "cut short or damaged");
        bytes[200] = char(bytes[200] ^ 1);
        bytes[30] = char(bytes[30] ^ 1);
        m_folder->write("flipped.parquet", bytes);
        VERIFY_CONTAINS(messageFrom([&] { rowsOf(*m_folder->open("flipped.parquet")); }),
                        "cut short or damaged");
    }
};

RIFFLE_TEST(ParquetTest)

} // namespace riffle::test

#include "parquet_test.moc"
