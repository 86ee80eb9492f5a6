#include "cli/program.h"
#include "support/python.h"
#include "support/suite.h"

namespace riffle::test {

class ImagesCommandTest : public QObject
{
    Q_OBJECT

    Program m_cli;

    static QString mnist(const QString &part)
    {
        return realData("mnist/" + part + "-images-idx3-ubyte.gz");
    }
    QString python(const QString &script) const
    {
        return runPython(m_cli.folder.path(), "import numpy as np\n" + script);
    }

private slots:
    void initTestCase()
    {
        python(R"(
n = np.arange(200, dtype='u1')
arrays = {'images': np.asfortranarray(np.repeat(n, 6).reshape(-1, 2, 3)), 'labels': n % 10}
np.savez_compressed('digits.npz', **arrays)
)");
    }

    void savesTheChosenImages()
    {
        const Outcome saved =
            m_cli.run({"images", "digits.npz", "--member", "images", "-o", "out", "--by-class",
                       "--class", "3", "--from", "1", "--count", "2", "--transpose", "--json"});
        VERIFY_SUCCESS(saved);
        QCOMPARE(saved.object()["images"], 2);
        QCOMPARE(python("import glob\nfrom PIL import Image\nfor f in sorted(glob.glob('out/*/*')):"
                        " print(f, np.array(Image.open(f)).tolist())"),
                 "out/3/013.png [[13, 13], [13, 13], [13, 13]]\n"
                 "out/3/023.png [[23, 23], [23, 23], [23, 23]]");
    }

    void wrongCallsSayWhy()
    {
        for (const QStringList &words : {QStringList{"--colormap", "jet"}, {"--shape", "5x5"}}) {
            const Outcome refused = m_cli.run(
                QStringList{"images", "digits.npz", "--member", "images", "-o", "no"} + words);
            QCOMPARE(refused.code, 2);
            QVERIFY(!m_cli.folder.entries().contains("no"));
        }
    }

    void aShuffleKeepsEachImageWithItsLabel()
    {
        VERIFY_SUCCESS(m_cli.run(
            {"shuffle", "digits.npz", "--member", "images", "-o", "s.npy", "--seed", "1"}));
        QCOMPARE(
            python("x, y = np.load('s.npy'), np.load('s-labels.npy')\nn = x[:, 1, 2]\n"
                   "print(x.dtype, (n % 10 == y).all(), len(set(n)), (np.diff(n) == 1).all())"),
            "uint8 True 200 False");
    }

    void aLabelFileIsAnInput()
    {
        python("np.save('a.npy', np.zeros((2, 2, 2))); np.save('b-labels.npy', [1, 2])");
        for (const QString output : {"b-labels.npy", "b.npy"}) {
            const Outcome refused = m_cli.run(
                {"shuffle", "a.npy", "--label-file", "b-labels.npy", "-o", output, "--force"});
            QCOMPARE(refused.code, 2);
            VERIFY_CONTAINS(refused.err, "b-labels.npy");
        }
    }

    void mnistIsExportedForPyTables()
    {
        REQUIRE_REAL_DATA();
        VERIFY_SUCCESS(m_cli.run({"prepare", mnist("train"), "--test", mnist("t10k"), "--scale",
                                  "minmax", "--no-shuffle", "-o", "mnist.h5"}));
        QCOMPARE(python(R"(
import tables
with tables.open_file('mnist.h5') as f:
    x, y = f.root.train.inputs[:], f.root.train.labels[:].ravel()
    print(x.shape, f.root.test.inputs.nrows, '%.5f %.5f' % (x.mean(dtype='f8'), x.std(dtype='f8')))
    print(y.dtype, *y[:5], *np.bincount(y))
)"),
                 "(60000, 784) 10000 0.13066 0.30811\n"
                 "uint8 5 0 4 1 9 5923 6742 5958 6131 5842 5421 5918 6265 5851 5949");
    }

    void mnistHasItsKnownStatistics()
    {
        REQUIRE_REAL_DATA();
        const QJsonArray columns =
            m_cli.run({"stats", mnist("train"), "--json"}).object()["columns"].toArray();
        const QMap<QString, std::array<double, 2>> known{
            {"min", {0, 0}},
            {"median", {0, 4}},
            {"max", {255, 9}},
            {"mean", {33.318421449829934, 4.4539333333333335}},
            {"std", {78.56748998339798, 2.889246360020012}}};
        // QCOMPARE allows doubles a relative 1e-12.
        for (const auto &[key, figures] : known.asKeyValueRange()) {
            QCOMPARE(columns[0][key].toDouble(-1), figures[0]);
            QCOMPARE(columns[1][key].toDouble(-1), figures[1]);
        }
    }
};

RIFFLE_TEST(ImagesCommandTest)

} // namespace riffle::test

#include "images_test.moc"
