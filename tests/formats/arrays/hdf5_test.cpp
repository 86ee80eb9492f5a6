#include "formats/hdf5/hdf5_format.h"
#include "formats/hdf5/training_file.h"
#include "formats/module.h"
#include "storage/open_input.h"
#include "support/table_folder.h"

#include <numeric>

namespace riffle::test {

class Hdf5Test : public QObject
{
    Q_OBJECT

    TableFolder m_folder;

    /// 200,000 rows that count up in `train`, and one in `test`.
    static void writeCounting(const QString &path, bool compress, std::size_t threads)
    {
        Job job(threads);
        const auto file = TrainingFile::create(path, false,
                                               {.title = "Zählen",
                                                .parts = {"train", "val", "test"},
                                                .features = 2,
                                                .columnNames = {"a", "b"},
                                                .labelName = "kind",
                                                .classNames = {"no", "yes"},
                                                .weights = true,
                                                .compress = compress},
                                               job);
        std::vector<float> inputs(100'000);
        for (int i = 0; i < 4; ++i) {
            std::iota(inputs.begin(), inputs.end(), float(i * 100'000));
            file->append(0, inputs, std::vector(50'000, 0.0), std::vector(50'000, 1.F));
        }
        file->append(2, std::array{7.F, 8.F}, std::array{1.0}, std::array{.5F});
        file->commit();
    }

private slots:
    void initTestCase()
    {
        m_folder.numpy(R"(
import gzip, h5py, tables
with h5py.File('many.h5', 'w') as f:
    f['vector'] = np.array([1.5, np.nan], dtype='>f2')
    f['single'] = 7
    f.create_dataset('g/cube', data=np.arange(8).reshape(2, 2, 2), chunks=(1, 2, 1),
                     compression='gzip', shuffle=True)
    f['g/words'] = np.array(['né', ''], dtype=h5py.string_dtype())
    colour = h5py.enum_dtype({'red': 5, 'blue': -1}, basetype='>i2')
    f['record'] = np.array([(True, 5, b'ab', 'long', (1, 2), [3, 4])], dtype=[
        ('ok', '?'), ('c', colour), ('s', 'S3'), ('t', h5py.string_dtype()),
        ('p', [('x', 'u1'), ('y', '>i4')]), ('v', 'i2', (2,))])
    f['x_test'], f['y_test'] = [[1, 2]], [3]
    f.create_dataset('lzf', data=np.zeros(99), compression='lzf')
    f.create_dataset('outside', (1,), 'u1', external=[('other.bin', 0, 1)])
    f['link'] = h5py.ExternalLink('pair.h5', '/')
with h5py.File('pair.h5', 'w', userblock_size=512) as f:
    f['images'], f['labels'] = np.ones((1, 1, 2), 'u1'), [4]
open('pair.h5.gz', 'wb').write(gzip.compress(open('pair.h5', 'rb').read()))
open('cut.h5', 'wb').write(open('many.h5', 'rb').read()[:3000])
with tables.open_file('frames.h5', 'w') as f:
    for name in ['numbers', 'objects']:
        g = f.create_group('/', name)
        g._v_attrs.pandas_type = 'frame'
        f.create_array(g, 'axis0', [b'a', b'b', b'c'])
        f.create_array(g, 'block0_items', [b'a', b'c'])
        f.create_array(g, 'block0_values', [[0.5, 2.5]])
        f.create_array(g, 'block1_items', [b'b'])
    f.create_array('/numbers', 'block1_values', [[True]])
    f.create_vlarray('/objects', 'block1_values', tables.ObjectAtom()).append(['text'])
)");
    }

    void listsDatasetsAndPairs()
    {
        const auto members = [&](const QString &name) {
            return hdf5Format()
                .members(openFile(m_folder.filePath(name), m_folder.job), m_folder.job)
                .join(u' ');
        };
        QCOMPARE(members("many.h5"),
                 "g/cube g/words lzf outside record single vector x_test+y_test x_test y_test");
        QCOMPARE(members("pair.h5"), "images+labels");
        QCOMPARE(members("frames.h5"), "numbers objects");
    }

    void readsEachKindOfDataset()
    {
        const auto cells = [&](const QString &member) {
            return m_folder.cells("many.h5", {.member = member});
        };
        QCOMPARE(cells("vector"), "1.5 / ∅");
        QCOMPARE(cells("single"), "7");
        QCOMPARE(cells("/g/cube"), "[0,1,2,3] / [4,5,6,7]");
        QCOMPARE(cells("words"), "né / ∅");
        QCOMPARE(cells("record"), "true|red|ab|long|1|2|[3,4]");
        QCOMPARE(m_folder.columns("many.h5", {.member = "record"}),
                 "ok:boolean c:category s:text t:text p.x:integer p.y:integer v:tensor");
        QCOMPARE(cells("x_test"), "1|2");
        QCOMPARE(cells("x_test+y_test"), "1|2|3");
        QCOMPARE(m_folder.cells("many.h5", {.member = "x_test", .labelFile = "single"}), "1|2|7");
        QCOMPARE(m_folder.columns("pair.h5.gz"), "pixels:tensor label:integer");
        QCOMPARE(m_folder.cells("frames.h5", {.member = "numbers"}), "0.5|true|2.5");
    }

    void saysWhatItCannotRead()
    {
        VERIFY_CONTAINS(m_folder.failure("frames.h5", {.member = "objects"}),
                        "pickled the column “b”");
        VERIFY_CONTAINS(m_folder.failure("many.h5", {.member = "lzf"}), "“lzf”");
        VERIFY_CONTAINS(m_folder.failure("many.h5", {.member = "outside"}), "other files");
        VERIFY_CONTAINS(m_folder.failure("many.h5", {.member = "link/images"}), "Choose one of");
        VERIFY_CONTAINS(m_folder.failure("many.h5", {.member = "vector", .labelFile = "single"}),
                        "counts differ");
        VERIFY_CONTAINS(m_folder.failure("cut.h5"), "cut short");
        VERIFY_CONTAINS(messageFrom([] { loadModule("Absent", "Build it."); }), "Build it.");
    }

    void trainingFilesAreEArrays()
    {
        TableFolder folder;
        writeCounting(folder.filePath("plain.h5"), false, 2);
        writeCounting(folder.filePath("small.h5"), true, 3);
        writeCounting(folder.filePath("again.h5"), true, 1);
        QVERIFY(contentOf(folder.filePath("small.h5")) == contentOf(folder.filePath("again.h5")));
        QCOMPARE(folder.cells("small.h5", {.member = "test"}), "7.0|8.0|yes|0.5");
        QCOMPARE(folder.columns("small.h5", {.member = "test"}),
                 "a:real b:real kind:category weight:real");
        const QString line =
            "Zählen EArray float32 uint8 (200000, 1) (0, 2) True (2, 2) [b'a', b'b']";
        QCOMPARE(folder.numpy(R"(
import h5py, tables
for name in ['plain.h5', 'small.h5']:
    with tables.open_file(name, 'a') as f:
        x, y = f.root.train.inputs, f.root.train.labels
        print(f.title, type(x).__name__, x.dtype, y.dtype, tuple(map(int, y.shape)),
              f.root.val.inputs[:].shape, (x[:].ravel() == np.arange(400000)).all(), end=' ')
        f.root.test.inputs.append([[1, 2]])
    with h5py.File(name) as f:
        x = f['test/inputs']
        print(x[:].shape, x.attrs['columns'].tolist(), x.compression)
)"),
                 line + " None\n" + line + " gzip");
    }

    void labelsGetTheSmallestExactType()
    {
        TableFolder folder;
        const std::array labels{255.0, -1.0, 256.0, -40000.0, 5e9, 0.5, 0.1};
        for (std::size_t i = 0; i < labels.size(); ++i) {
            const auto file = TrainingFile::create(
                folder.filePath(QString("%1.h5").arg(i)), false,
                {.parts = {"train", "test"}, .features = 1, .labelName = "y"}, folder.job);
            file->append(1, std::array{0.F}, {&labels[i], 1}, {});
            file->commit();
        }
        QCOMPARE(folder.numpy("import h5py\nprint(*[h5py.File(f'{i}.h5')['train/labels'].dtype "
                              "for i in range(7)])"),
                 "uint8 int8 uint16 int32 int64 float32 float64");
    }

    void anUncommittedFileLeavesNothing()
    {
        TableFolder folder;
        TrainingFile::create(folder.filePath("a.h5"), false, {.parts = {"train"}, .features = 1},
                             folder.job)
            ->append(0, std::vector(500'000, 1.F), {}, {});
        QCOMPARE(folder.entries(), QStringList());
    }

    void tablesKeepTheirTypes()
    {
        TableFolder folder;
        folder.write("t.csv", "id,x,ok,name\n9007199254740993,0.1,true,né\n2,,false,b\n");
        folder.convert("t.csv", "t.h5");
        QCOMPARE(folder.cells("t.h5"), folder.cells("t.csv"));
        QCOMPARE(folder.columns("t.h5"), folder.columns("t.csv"));
        folder.convert(m_folder.filePath("pair.h5"), "images.h5");
        QCOMPARE(folder.columns("images.h5"), "pixels:tensor label:integer");
        QCOMPARE(folder.numpy(R"(
import tables
with tables.open_file('t.h5') as t, tables.open_file('images.h5') as i:
    print(t.root.table.nrows, t.root.table.col('id')[0], t.root.table.col('name')[0].decode(),
          i.root.train.inputs[:].tolist(), i.root.train.labels[:].tolist())
)"),
                 "2 9007199254740993 né [[1.0, 1.0]] [[4]]");
    }

    void wideTablesKeepTheirNames()
    {
        TableFolder folder;
        folder.numpy("np.savetxt('t.csv', np.arange(10000).reshape(2, -1), '%d', ',', comments='',"
                     " header=','.join(f'a_long_name_{i}' for i in range(5000)))");
        folder.convert("t.csv", "t.h5");
        QCOMPARE(folder.columns("t.h5"), folder.columns("t.csv"));
        QCOMPARE(folder.cells("t.h5"), folder.cells("t.csv"));
    }

    void pyTablesReadsANameWithASlash()
    {
        m_folder.write("speeds.csv", "id,km/h,road\n1,2.5,a\n");
        VERIFY_CONTAINS(m_folder.convert("speeds.csv", "speeds.h5").notes.value(0).text, "“km_h”");
        QCOMPARE(m_folder.numpy("import tables\nwith tables.open_file('speeds.h5') as file: "
                                "print(file.root.table[:]['km_h'][0])"),
                 "2.5");
    }
};

RIFFLE_TEST(Hdf5Test)

} // namespace riffle::test

#include "hdf5_test.moc"
