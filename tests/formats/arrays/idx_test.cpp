#include "core/wording.h"
#include "support/table_folder.h"

#include <QRandomGenerator>
#include <QtEndian>

namespace riffle::test {

class IdxTest : public QObject
{
    Q_OBJECT

    static inline const QByteArray twoImages =
        QByteArray::fromHex("00000803 00000002 00000001 00000002 01ff 0304");
    static inline const QByteArray twoLabels = QByteArray::fromHex("00000801 00000002 07 09");

private slots:
    void readsAndWritesEveryType_data()
    {
        QTest::addColumn<QByteArray>("hex");
        QTest::addColumn<QString>("cells");
        const auto row = [](const char *name, const char *hex, const char *cells) {
            QTest::newRow(name) << QByteArray(hex) << cells;
        };
        row("bytes", "00000801 00000002 00 ff", "0 / 255");
        row("signed bytes", "00000901 00000002 01 ff", "1 / -1");
        row("shorts", "00000b02 00000001 00000002 0100 fffe", "256|-2");
        row("ints", "00000c03 00000001 00000001 00000002 00010000 ffffffff", "[65536,-1]");
        row("floats", "00000d01 00000001 3fc00000", "1.5");
        row("doubles", "00000e04 00000001 00000001 00000001 00000001 c004000000000000", "[-2.5]");
        row("no rows", "00000803 00000000 00000002 00000002", "");
    }
    void readsAndWritesEveryType()
    {
        QFETCH(QByteArray, hex);
        TableFolder folder;
        folder.write("a.idx", QByteArray::fromHex(hex));
        QTEST(folder.cells("a.idx"), "cells");
        folder.convert("a.idx", "b.idx.gz");
        folder.convert("b.idx.gz", "c.idx");
        QCOMPARE(contentOf(folder.filePath("c.idx")), QByteArray::fromHex(hex));
    }

    void imagesFindTheirLabels()
    {
        TableFolder folder;
        folder.write("t-images-idx3-ubyte", twoImages);
        folder.write("t-labels-idx1-ubyte", twoLabels);
        QCOMPARE(folder.columns("t-images-idx3-ubyte"), "pixels:tensor label:integer");
        QCOMPARE(folder.columns("t-images-idx3-ubyte", {.labelFile = "none"}), "pixels:tensor");
        QCOMPARE(folder.open("t-images-idx3-ubyte")->schema()->label, 1U);

        folder.convert("t-images-idx3-ubyte", "u-images-idx3-ubyte.gz");
        QCOMPARE(folder.cells("u-labels-idx1-ubyte.gz"), "7 / 9");
        QCOMPARE(folder.cells("u-images-idx3-ubyte.gz"), "[1,255]|7 / [3,4]|9");
    }

    void compressedImagesTakeCompressedLabels()
    {
        TableFolder folder;
        folder.write("t-images-idx3-ubyte", twoImages);
        folder.write("t-labels-idx1-ubyte", twoLabels);
        folder.convert("t-images-idx3-ubyte", "t-images-idx3-ubyte.gz");
        folder.write("t-labels-idx1-ubyte", twoLabels.chopped(2) + "\1\2");
        QCOMPARE(folder.cells("t-images-idx3-ubyte"), "[1,255]|1 / [3,4]|2");
        QCOMPARE(folder.cells("t-images-idx3-ubyte.gz"), "[1,255]|7 / [3,4]|9");
    }

    void trainingImagesFindTheirTestImages()
    {
        TableFolder folder;
        for (const auto &[train, test] :
             {std::pair("train", "t10k"), {"emnist-train", "emnist-test"}}) {
            const auto write = [&](const QString &part) {
                return folder.write(part + "-images-idx3-ubyte", twoImages);
            };
            const SourceSpec partner{{write(test)}};
            QCOMPARE(testPartner({{write(train)}, {.labelFile = "mine"}}, folder.job), partner);
        }
    }

    void labelsCanBeChosenAndMustMatch()
    {
        TableFolder folder;
        folder.write("pictures", twoImages);
        const QString two = folder.write("elsewhere/two", twoLabels);
        folder.write("one", QByteArray::fromHex("00000801 00000001 07"));
        QCOMPARE(folder.cells("pictures", {.labelFile = two}), "[1,255]|7 / [3,4]|9");
        VERIFY_CONTAINS(folder.failure("pictures", {.labelFile = "one"}), "counts differ");
    }

    void strayLabelsAreNotAdopted()
    {
        TableFolder folder;
        folder.write("a.idx", twoImages);
        folder.write("b-labels.idx", twoLabels);
        VERIFY_CONTAINS(messageFrom([&] { folder.convert("a.idx", "b.idx"); }), "would be taken");
        QVERIFY(!folder.entries().contains("b.idx"));
    }

    void headerMustAgreeWithLength()
    {
        TableFolder folder;
        folder.write("short", twoImages.chopped(1));
        folder.write("long", twoImages + 'x');
        folder.write("head", twoImages.left(9));
        folder.write("many", QByteArray::fromHex("00000803 ffffffff 0000001c 0000001c 00"));
        folder.write("vast", QByteArray::fromHex("00000e04 00000001 ffffffff ffffffff ffffffff"));
        folder.numpy("import gzip, os\n"
                     "for n in os.listdir(): open(n + '.gz', 'wb').write("
                     "gzip.compress(open(n, 'rb').read()))");
        for (const QString ending : {"", ".gz"}) {
            VERIFY_CONTAINS(folder.failure("short" + ending), "ends after 1 row");
            VERIFY_CONTAINS(folder.failure("long" + ending), "goes on");
            VERIFY_CONTAINS(folder.failure("head" + ending), "inside its header");
            VERIFY_CONTAINS(folder.failure("many" + ending), "ends after 0 rows");
            VERIFY_CONTAINS(folder.failure("vast" + ending), "limit of 64 MiB");
        }
    }

    void textIsRefused()
    {
        TableFolder folder;
        folder.write("t.csv", "n,city\n1,Oslo\n2,Rome\n");
        VERIFY_CONTAINS(messageFrom([&] { folder.convert("t.csv", "t.idx"); }), "city");
        QCOMPARE(folder.entries(), QStringList{"t.csv"});
    }

    void anyRowCanBeFetchedAndRecordsKeepTheirLabels()
    {
        TableFolder folder;
        folder.numpy("n = np.arange(40000, dtype='i4')\n"
                     "np.save('a.npy', np.repeat(n, 6).reshape(-1, 2, 3))\n"
                     "np.save('a-labels.npy', -n)");
        folder.convert("a.npy", "b.idx");
        folder.convert("a.npy", "c.idx.gz");
        QRandomGenerator random(5);
        for (int trial = 0; trial < 20; ++trial) {
            const auto source = folder.open(trial % 2 ? "b.idx" : "c.idx.gz");
            const int row = random.bounded(39999);
            const auto rows = fetchRows(*source, folder.job, row, 2, Cells::Values);
            Column scratch;
            Column values;
            const auto records = [&] {
                QByteArrayList copies;
                source->scan(folder.job, {.from = std::uint64_t(row), .until = row + 1U},
                             [&](const Batch &batch, std::size_t) {
                                 copies << QByteArray::fromStdString(
                                     std::string(batch.records(scratch)[row - batch.firstRow]));
                                 return Commit();
                             });
                return copies;
            }();
            const std::string_view record(records[0].data(), records[0].size());
            const auto unpacked = source->unpack({&record, 1});
            for (const Batch *batch : {static_cast<Batch *>(rows.get()), unpacked.get()}) {
                QCOMPARE(batch->values(1, values).integers[0], -row);
                QCOMPARE(qFromUnaligned<qint32>(batch->values(0, values).elements.data() + 20),
                         row);
            }
        }
    }

    void readsMnist()
    {
        REQUIRE_REAL_DATA();
        Job job;
        const auto source = openSource({{realData("mnist/train-images-idx3-ubyte.gz")}}, job);
        QCOMPARE(source->rowCount(), 60000U);
        QCOMPARE((*source->schema())[0].shape, (std::vector<std::size_t>{28, 28}));
        const auto rows = fetchRows(*source, job, 0, 5, Cells::Values);
        QVERIFY(std::ranges::equal(rows->column(1).integers, std::array{5, 0, 4, 1, 9}));
    }

    void aCompressedFileIsTheSameWhenUnpackedAhead()
    {
        TableFolder folder;
        folder.numpy(R"(
import gzip
pixels = np.random.default_rng(1).integers(0, 256, (2000, 28, 28), 'u1')
whole = b'\0\0\x08\x03' + np.array(pixels.shape, '>u4').tobytes() + pixels.tobytes()
open('ahead.idx.gz', 'wb').write(gzip.compress(whole, 1))
open('ahead-cut.idx.gz', 'wb').write(gzip.compress(whole[:-784], 1))
np.save('ahead-wanted.npy', pixels)
)");
        folder.convert("ahead.idx.gz", "ahead.npy");
        QCOMPARE(folder.numpy("print((np.load('ahead.npy') == np.load('ahead-wanted.npy')).all())"),
                 "True");
        VERIFY_CONTAINS(messageFrom([&] { folder.convert("ahead-cut.idx.gz", "none.npy"); }),
                        "ends after 1");
    }

    void passesOverALargeCompressedFileAgree()
    {
        TableFolder folder;
        folder.numpy(R"(
import gzip
rows = np.arange(30000, dtype='>i4').repeat(250)
whole = b'\0\0\x0c\x03' + np.array([30000, 25, 10], '>u4').tobytes() + rows.tobytes()
open('long.idx.gz', 'wb').write(gzip.compress(whole, 1))
)");
        const auto source = folder.open("long.idx.gz");
        for (const std::uint64_t row : {0, 29'000, 700, 2'500, 4'000, 6'000, 3, 29'999}) {
            const auto cells = fetchRows(*source, folder.job, row, 1, Cells::Texts);
            VERIFY_CONTAINS(toQString(cells->column(0).texts[0]),
                            QStringLiteral("[%1,%1,").arg(row));
        }
    }

    void readsOnlyTheArraysThatAreWanted()
    {
        TableFolder folder;
        folder.numpy(R"(
import gzip
pixels = b'\0\0\x08\x03' + np.array([3000, 28, 28], '>u4').tobytes() + bytes(3000 * 784)
packed = bytearray(gzip.compress(pixels))
packed[-6] ^= 1
open('a-images-idx3-ubyte.gz', 'wb').write(packed)
open('a-labels-idx1-ubyte', 'wb').write(b'\0\0\x08\x01\0\0\x0b\xb8' + bytes(3000))
)");
        const auto source = folder.open("a-images-idx3-ubyte.gz");
        const auto readUntil = [&](std::size_t column, std::uint64_t row) {
            std::atomic<std::size_t> cells = 0;
            source->scan(folder.job, {}, [&](const Batch &batch, std::size_t) {
                Column scratch;
                cells += batch.firstRow < row ? batch.values(column, scratch).size() : 0;
                return Commit();
            });
            return cells.load();
        };
        QCOMPARE(readUntil(1, 3000), 3000U);
        // Pixels that were used are verified, though the checksum follows the last image.
        VERIFY_CONTAINS(messageFrom([&] { readUntil(0, 1); }), "checksum");
    }
};

RIFFLE_TEST(IdxTest)

} // namespace riffle::test

#include "idx_test.moc"
