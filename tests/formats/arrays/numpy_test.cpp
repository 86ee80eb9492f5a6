#include "formats/numpy/csr_writer.h"
#include "formats/numpy/npy_header.h"
#include "formats/numpy/npy_writer.h"
#include "support/table_folder.h"

#include <QRandomGenerator>

namespace riffle::test {

class NumpyTest : public QObject
{
    Q_OBJECT

    TableFolder m_folder;

private slots:
    void initTestCase()
    {
        m_folder.numpy(R"(
for t in ['u1', 'i1', 'u2', 'i2', 'u4', 'i4', 'u8', 'i8', 'f2', 'f4', 'f8']:
    for end, mark in [('little', '<'), ('big', '>')]:
        for order in 'CF':
            cube = np.arange(24).reshape(2, 3, 4).astype(mark + t)
            np.save(f'cube-{t}-{end}-{order}.npy', np.asarray(cube, order=order))
            np.save(f'matrix-{t}-{end}-{order}.npy', np.asarray(cube[0], order=order))
np.save('single.npy', 2.5)
np.save('flags.npy', [True, False])
np.save('words.npy', np.array(['né😀', ''], dtype='>U4'))
np.save('bytes.npy', np.array([b'caf\xe9', 'é'.encode()]))
np.save('days.npy', np.array(['1969-12-31', 'NaT'], dtype='M8[D]'))
np.save('times.npy', np.array(['2020-01-02T03:04:05'], dtype='M8[ns]'))
np.save('record.npy', np.array([(1, (2.5, np.nan), [3, 4])], dtype=np.dtype(
    [('it\x27s 数', 'u1'), ('p', [('x', 'f8'), ('y', '>f4')]), ('v', 'i2', (2,))], align=True)))
np.save('pickle.npy', np.array([{}], dtype=object))
np.save('complex.npy', [1j])
np.save('huge.npy', np.array([1, 2**63], dtype='u8'))
np.save('X_train.npy', [[1, 2]])
np.save('y_train.npy', [3])
)");
    }

    void readsEveryNumberInEitherOrder()
    {
        int count = 0;
        for (const QString &name :
             m_folder.entries().filter(QRegularExpression("^(cube|matrix)"))) {
            QCOMPARE(m_folder.cells(name).remove(".0"),
                     name.startsWith(u"cube")
                         ? "[0,1,2,3,4,5,6,7,8,9,10,11] / [12,13,14,15,16,17,18,19,20,21,22,23]"
                         : "0|1|2|3 / 4|5|6|7 / 8|9|10|11");
            ++count;
        }
        QCOMPARE(count, 88);
    }

    void aLateWordAmongRealsIsKept()
    {
        m_folder.write("late.csv", "x\n" + QByteArray("0.5\n").repeated(300'000) + "high\n");
        m_folder.convert("late.csv", "late.npy");
        QCOMPARE(m_folder.numpy("a = np.load('late.npy').ravel(); print(len(a), '0.5' in "
                                "str(a[0]), 'high' in str(a[-1]))"),
                 "300001 True True");
    }

    void aCellKeepsALeadingByteOrderMark()
    {
        m_folder.write("mark.jsonl", R"({"t": "\ufeffx"})");
        m_folder.convert("mark.jsonl", "mark.npy");
        m_folder.convert("mark.npy", "back.jsonl");
        QCOMPARE(contentOf(m_folder.filePath("back.jsonl")), "{\"column1\":\"\xEF\xBB\xBFx\"}\n");
    }

    void readsOtherTypes()
    {
        QCOMPARE(m_folder.cells("single.npy"), "2.5");
        QCOMPARE(m_folder.cells("flags.npy"), "true / false");
        QCOMPARE(m_folder.cells("words.npy"), "né😀 / ∅");
        QCOMPARE(m_folder.cells("bytes.npy"), "café / é");
        QCOMPARE(m_folder.cells("days.npy"), "1969-12-31 / ∅");
        QCOMPARE(m_folder.cells("times.npy").replace(u'T', u' '), "2020-01-02 03:04:05");
        QCOMPARE(m_folder.columns("record.npy"), "it's 数:integer p.x:real p.y:real v:tensor");
        QCOMPARE(m_folder.cells("record.npy"), "1|2.5|∅|[3,4]");
    }

    void saysWhatItCannotRead()
    {
        VERIFY_CONTAINS(m_folder.failure("pickle.npy"), "pickled");
        VERIFY_CONTAINS(m_folder.failure("complex.npy"), "c16");
        VERIFY_CONTAINS(m_folder.failure("huge.npy"), "row 2");
    }

    void offersTargetsAsLabels()
    {
        QCOMPARE(m_folder.cells("X_train.npy"), "1|2");
        const Fix fix = m_folder.open("X_train.npy")->notes().at(0).fixes.at(0);
        QCOMPARE(m_folder.cells("X_train.npy", ReadOptions().with(fix.options)), "1|2|3");
    }

    void damagedHeadersAreErrors()
    {
        const QByteArray whole = contentOf(m_folder.filePath("record.npy"));
        QRandomGenerator random(11);
        TableFolder folder;
        int refused = 0;
        for (int trial = 0; trial < 300; ++trial) {
            QByteArray damaged = whole;
            damaged[random.bounded(6, 200)] = "()[]{}',:\\09 \xff"[random.bounded(14)];
            folder.write("a.npy", damaged);
            refused += !folder.failure("a.npy").isEmpty();
        }
        QVERIFY(refused > 100);
    }

    void writesWhatNumpyLoads()
    {
        TableFolder folder;
        folder.write("numbers.csv", "a,b\n1,2.5\n,4\n");
        folder.write("mixed.csv",
                     "id,día,ok,name\n9007199254740993,2020-02-29,true,né\n2,,false,\n");
        folder.convert("numbers.csv", "numbers.npy");
        VERIFY_CONTAINS(folder.convert("mixed.csv", "mixed.npy").notes.at(0).text, "empty text");
        folder.convert(m_folder.filePath("cube-f4-big-F.npy"), "cube.npy");
        folder.convert(m_folder.filePath("matrix-u1-little-C.npy"), "matrix.npy");
        QCOMPARE(folder.numpy(R"(
print(np.load('numbers.npy').tolist())
m = np.load('mixed.npy')
print(m['id'].tolist(), m['día'].astype(str).tolist(), m['ok'].tolist(), m['name'].tolist())
c = np.load('cube.npy')
print(c.dtype, (c == np.arange(24).reshape(2, 3, 4)).all(), np.load('matrix.npy').dtype)
)"),
                 "[[1.0, 2.5], [nan, 4.0]]\n"
                 "[9007199254740993, 2] ['2020-02-29', 'NaT'] [True, False] ['né', '']\n"
                 "float32 True uint8");
        QCOMPARE(folder.cells("mixed.npy"), folder.cells("mixed.csv"));
    }

    void oneLongTextIsWrittenInSlices()
    {
        TableFolder folder;
        folder.write("t.csv", "n,t\n" + QByteArray("1,a\n").repeated(200) + "2,"
                                  + QByteArray(20000, 'z') + '\n');
        folder.convert("t.csv", "t.npy");
        QCOMPARE(folder.cells("t.npy"), folder.cells("t.csv"));
    }

    void missingTextIsWrittenEmptyHoweverItWasMarked()
    {
        TableFolder folder;
        folder.write("t.csv", "id,s\n1,abc\n2,?\n3,\n4,\"?\"\n");
        for (const QString name : {"t.npy", "t.h5"}) {
            VERIFY_CONTAINS(joined(folder.convert("t.csv", name).notes), "2 missing cells");
            QCOMPARE(folder.cells(name), "1|abc / 2|∅ / 3|∅ / 4|?");
        }
    }

    void writersTakeRowsAsTheyCome()
    {
        TableFolder folder;
        NpyWriter dense(folder.filePath("x.npy"), false, Element::F32, {2});
        dense.append(bytesOf<float>(std::array{1.F, 2.F}));
        dense.append(bytesOf<float>(std::array{3.F, 4.F}));
        CsrWriter sparse(folder.filePath("s.npz"), false, 3);
        for (int i = 0; i < 2; ++i)
            sparse.append(std::array<std::uint64_t, 3>{0, 0, 2}, std::array{0U, 2U},
                          std::array{5.F, 6.F});
        QCOMPARE(folder.entries(), QStringList());
        dense.commit();
        sparse.commit(folder.job);
        QCOMPARE(folder.numpy("import scipy.sparse as s\nprint(np.load('x.npy').tolist(), "
                              "s.load_npz('s.npz').astype(int).toarray().tolist())"),
                 "[[1.0, 2.0], [3.0, 4.0]] [[0, 0, 0], [5, 0, 6], [0, 0, 0], [5, 0, 6]]");
    }
};

RIFFLE_TEST(NumpyTest)

} // namespace riffle::test

#include "numpy_test.moc"
