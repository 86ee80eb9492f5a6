#include "images/class_names.h"
#include "images/colour_map.h"
#include "images/image_export.h"
#include "images/image_summary.h"
#include "support/table_folder.h"

namespace riffle::test {

class ImagesTest : public QObject
{
    Q_OBJECT

    TableFolder m_folder;

    ImageSet images(const QString &name, const ImageOptions &options = {})
    {
        return findImages(m_folder.open(name), options, m_folder.job);
    }
    std::uint64_t save(const QString &name, const ImageExport &request)
    {
        return exportImages(images(name), request, m_folder.job);
    }
    /// The pixels of a PNG file as Pillow reads them.
    QString pixels(const QString &path) const
    {
        return m_folder.numpy("from PIL import Image\nprint(np.array(Image.open('" + path
                              + "')).tolist())");
    }

private slots:
    void initTestCase()
    {
        m_folder.numpy(R"(
def save(name, images, labels):
    np.save(name + '.npy', images)
    np.save(name + '-labels.npy', labels)
n = np.arange(70000)
save('many', np.stack([n, 0 * n, n % 7, 0 * n], 1).reshape(-1, 2, 2).astype('f4'), n % 7 * 2)
tiny = np.arange(18, dtype='u1').reshape(3, 2, 3) * 10
save('tiny', tiny, [7, 3, 7])
save('emnist-letters', tiny, [1, 2, 26])
save('odd', tiny, ['../up', '..', 'x' * 300])
np.save('planar.npy', np.arange(6, dtype='u1').reshape(1, 3, 1, 2))
np.save('shares.npy', [[[0, 0.5]], [[np.nan, 1]]])
flat = np.zeros((5, 64))
np.savetxt('first.csv', np.c_[n[:5], flat], '%d', ',')
np.savetxt('last.csv', np.c_[flat, n[:5]], '%d', ',')
np.savetxt('narrow.csv', flat[:, :7], '%d', ',')
)");
    }

    void guessesShapes()
    {
        QCOMPARE(imageShapeOf({28, 28, 1}).toString(), "28 × 28");
        QCOMPARE(imageShapeOf({1, 5, 7}).toString(), "5 × 7");
        QCOMPARE(imageShapeOf({1, 5, 3}).toString(), "1 × 5 × 3");
        QCOMPARE(imageShapeOf({784}).toString(), "28 × 28");
        QCOMPARE(imageShapeOf({3072}).toString(), "3 × 32 × 32");
        QCOMPARE(imageShapeOf({2, 5, 7}).toString(), "10 × 7");
        QCOMPARE(parseImageShape("3x8 × 9"), (ImageShape{8, 9, 3, true}));
        for (const char *text : {"", "28", "0x4", "4x-4", "5x5x5"})
            VERIFY_CONTAINS(messageFrom([&] { parseImageShape(text); }), "no shape");
    }

    void findsFlattenedImagesAndTheirLabel()
    {
        QCOMPARE(images("first.csv").label, 0U);
        QCOMPARE(images("last.csv").label, 64U);
        QCOMPARE(images("last.csv").stored.toString(), "8 × 8");
        QCOMPARE(images("last.csv", {.shape = ImageShape{4, 16}}).columns.size(), 64U);
        QCOMPARE(images("narrow.csv", {.shape = ImageShape{2, 3}}).columns.size(), 6U);
        VERIFY_CONTAINS(messageFrom([&] { images("narrow.csv"); }), "give their shape");
        VERIFY_CONTAINS(messageFrom([&] {
                            images("last.csv", {.shape = ImageShape{9, 9}});
                        }),
                        "81 values");
    }

    void knowsSomeClassNames()
    {
        const QStringList fashion = QString("9 0 0 3 0 2 7 2 5 5 0 9 5").split(u' ');
        QCOMPARE(knownClassNames("train-images-idx3-ubyte", fashion)["9"], "Ankle boot");
        QCOMPARE(knownClassNames("emnist-balanced-train-images", {})["46"], "t");
        QVERIFY(knownClassNames("train-images-idx3-ubyte", {"5", "0", "4"}).isEmpty());
    }

    void colourMapsRunBetweenTheirKnownEnds()
    {
        QCOMPARE(colourMapNamed("binary")[0], (Rgb{255, 255, 255}));
        QCOMPARE(colourMapNamed("viridis")[255], (Rgb{0xfd, 0xe7, 0x25}));
        QCOMPARE(colourMapNamed("bone")[128], (Rgb{112, 123, 144}));
        QCOMPARE(colourMapNamed("pink")[128], (Rgb{208, 171, 148}));
        VERIFY_CONTAINS(messageFrom([] { colourMapNamed("jet"); }), "viridis");
    }

    void savesExactPixels()
    {
        const Folder out;
        QCOMPARE(save("tiny.npy", {.path = out.path(), .choice = {.spans = {{1, 9}}}}), 2U);
        QCOMPARE(out.entries(), (QStringList{"1_3.png", "2_7.png"}));
        QCOMPARE(pixels(out.filePath("1_3.png")), "[[60, 70, 80], [90, 100, 110]]");
        save("emnist-letters.npy", {.path = out.path()});
        QCOMPARE(pixels(out.filePath("0_1_A.png")), "[[0, 30], [10, 40], [20, 50]]");
        save("planar.npy", {.path = out.path()});
        QCOMPARE(pixels(out.filePath("0.png")), "[[[0, 2, 4], [1, 3, 5]]]");
        save("shares.npy", {.path = out.path(), .colourMap = "binary", .overwrite = true});
        QCOMPARE(pixels(out.filePath("0.png")), "[[[255, 255, 255], [127, 127, 127]]]");
    }

    void labelsStayInsideTheFolder()
    {
        const Folder out;
        save("odd.npy", {.path = out.filePath("in"), .form = ImageExport::Form::ClassFolders});
        QCOMPARE(out.entries(), QStringList{"in"});
        QVERIFY(QFile::exists(out.filePath("in/%2E.%2Fup/0.png")));
        QCOMPARE(QDir(out.filePath("in")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size(), 3);
    }

    void aFailureLeavesNothing()
    {
        const Folder out;
        out.write("2_7.png", "mine");
        VERIFY_CONTAINS(messageFrom([&] { save("tiny.npy", {.path = out.path()}); }), "exists");
        VERIFY_CONTAINS(messageFrom([&] {
                            save("tiny.npy",
                                 {.path = out.filePath("new"), .choice = {.label = "8"}});
                        }),
                        "None of its images");
        QCOMPARE(out.entries(), QStringList{"2_7.png"});
        QCOMPARE(contentOf(out.filePath("2_7.png")), "mine");
    }

    void makesAContactSheet()
    {
        const Folder out;
        save("tiny.npy", {.path = out.filePath("s.png"), .form = ImageExport::Form::ContactSheet});
        QCOMPARE(m_folder.numpy("from PIL import Image\ns = np.array(Image.open('"
                                + out.filePath("s.png")
                                + "'))[..., 0]\nprint(s.shape, s[3].tolist(), s[6, 2:8].tolist())"),
                 "(10, 12) [128, 128, 30, 40, 50, 128, 128, 90, 100, 110, 128, 128] "
                 "[120, 130, 140, 128, 128, 128]");
    }

    void summarisesClassesAndFindsTheirImages()
    {
        const ImageSet set = images("many.npy");
        Job job(1);
        ImageSummary summary;
        summariseImages(set, job, [&](ImageSummary newest) { summary = std::move(newest); });
        QVERIFY(summary.complete);
        QCOMPARE(summary.classes.size(), 7U);
        const ImageClass &last = summary.classes.back();
        QCOMPARE(last.label, "12");
        QCOMPARE(last.count, 10000U);
        QCOMPARE(last.mean, (std::vector<double>{35002.5, 0, 6, 0}));
        QCOMPARE(summary.deviation[2], 2.0);
        QCOMPARE(std::reduce(summary.histogram.begin(), summary.histogram.end()), 280000U);

        for (const std::uint64_t position : {0U, 63U, 64U, 5001U, 9998U}) {
            std::vector<std::uint64_t> rows;
            const ImageChoice choice{{{position, position + 2}}, "12", last.landmarkFor(position)};
            QVERIFY(position - choice.start.position < 100);
            scanImages(set, choice, m_folder.job, [&](const Image &image) {
                return [&rows, row = image.row] { rows.push_back(row); };
            });
            QCOMPARE(rows, (std::vector{7 * position + 6, 7 * position + 13}));
        }
    }
};

RIFFLE_TEST(ImagesTest)

} // namespace riffle::test

#include "images_test.moc"
