#include "support/python.h"
#include "support/tables.h"
#include "widgets/driver.h"
#include "widgets/images/image_grid.h"
#include "widgets/images/image_view.h"
#include "widgets/images/images_page.h"
#include "widgets/images/mean_images.h"
#include "widgets/images/save_images_dialog.h"

#include <QComboBox>
#include <QLineEdit>
#include <QScrollBar>
#include <QSlider>
#include <QTabWidget>

namespace riffle::test {

class ImagesPageTest : public QObject
{
    Q_OBJECT

    Folder m_folder;

    ImageGrid &openImages(Window &window, const QString &name)
    {
        window.open(m_folder.filePath(name));
        if (name.endsWith(u".csv")) // A table of nothing but images opens on them by itself.
            showPage(window, "Images");
        return find<ImageGrid>(window);
    }
    static void enter(QWidget &field, const QString &text)
    {
        type(field, text);
        QTest::keyClick(&field, Qt::Key_Return);
    }
    static void clickImage(ImageGrid &grid, std::uint64_t position, Qt::KeyboardModifiers keys = {})
    {
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, keys, grid.cellOf(position).center());
    }
    static void pointAtTopRight(ImageView &view)
    {
        const QPointF corner = view.pictureRect().topRight() + QPoint(-2, 2);
        QMouseEvent move(QEvent::MouseMove, corner, corner, Qt::NoButton, {}, {});
        QApplication::sendEvent(&view, &move);
    }
    static QColor colourOf(ImageGrid &grid, std::uint64_t position)
    {
        return grid.viewport()->grab().toImage().pixelColor(grid.cellOf(position).center()
                                                            - QPoint(9, 9));
    }

private slots:
    void initTestCase()
    {
        runPython(m_folder.path(), R"(
import numpy as np
n = np.arange(3000)
images = np.zeros((3000, 2, 2), 'u1')
images[:, 0, 1], images[:, 1, 0] = n % 256, 200
np.save('a.npy', images)
np.save('a-labels.npy', n % 3)
np.save('other.npy', n % 2 + 5)
np.savetxt('flat.csv', np.c_[n[:9] + 100, np.tile(n[:64], (9, 1))], '%d', ',')
)");
    }

    void browsesFiltersAndInspects()
    {
        Window window;
        ImageGrid &grid = openImages(window, "a.npy");
        TRY_SEE(window, "Image 0, label 0");
        enter(find<QLineEdit>(window, "Go to image"), "2999");
        TRY_SEE(window, "Image 2,999, label 2");
        QCOMPARE(grid.inSight().until, 3000U);
        pointAtTopRight(find<ImageView>(window));
        TRY_SEE(window, "Row 0, column 1: 183");
        enter(find<QLineEdit>(window, "Go to image"), "3000");
        TRY_SEE(window, "from 0 to 2,999");

        auto &classes = find<QComboBox>(window, "Class");
        QTRY_COMPARE(classes.count(), 4);
        choose(classes, "Class 1");
        TRY_SEE(window, "1,000 images");
        QTest::keyClick(&grid, Qt::Key_End);
        TRY_SEE(window, "Image 2,998, label 1");

        click(window, "Transpose");
        TRY_SEE(window, "Image 1, label 1");
        pointAtTopRight(find<ImageView>(window));
        TRY_SEE(window, "Row 0, column 1: 200");
    }

    void drawsInTheChosenColoursAndSize()
    {
        Window window;
        ImageGrid &grid = openImages(window, "a.npy");
        QTRY_COMPARE(colourOf(grid, 1), QColor(Qt::black));
        choose(find<QComboBox>(window, "Colours"), "viridis");
        QCOMPARE(colourOf(grid, 1), QColor("#440154"));
        const std::uint64_t before = grid.inSight().until;
        QTest::keyClick(&find<QSlider>(window, "Zoom"), Qt::Key_End);
        QVERIFY(grid.inSight().until < before / 4);
    }

    void showsTheMeanOfEachClass()
    {
        Window window;
        openImages(window, "a.npy");
        find<QTabWidget>(find<ImagesPage>(window)).setCurrentIndex(1);
        auto &means = find<MeanImages>(window);
        QTRY_COMPARE(means.count(), 5);
        QTRY_VERIFY(find<ImagesPage>(window).browser().summary().complete);
        QTest::mouseClick(means.viewport(), Qt::LeftButton, {},
                          means.visualItemRect(means.item(4)).center());
        TRY_SEE(window, "2: mean of 1,000 images");
    }

    void savesASelection()
    {
        Window window;
        ImageGrid &grid = openImages(window, "a.npy");
        TRY_SEE(window, "3,000 images");
        clickImage(grid, 1);
        clickImage(grid, 4, Qt::ShiftModifier);
        clickImage(grid, 3, Qt::ControlModifier);
        TRY_SEE(window, "3 selected");
        click(window, "Save Images…");
        auto &dialog = find<SaveImagesDialog>(window);
        const Folder out;
        type(find<QLineEdit>(dialog, "Output path"), out.path());
        click(dialog, "Save");
        TRY_SEE(window, "Saved 3 images");
        QCOMPARE(out.entries(), (QStringList{"0001_1.png", "0002_2.png", "0004_1.png"}));
    }

    void takesAnotherLabelFile()
    {
        Window window;
        openImages(window, "a.npy");
        answerFileDialog(m_folder.filePath("other.npy"));
        click(window, "Labels…");
        TRY_SEE(window, "Image 0, label 5");
    }

    void reshapesFlattenedImages()
    {
        Window window;
        openImages(window, "flat.csv");
        TRY_SEE(window, "Image 0, label 100");
        auto &shape = find<QComboBox>(window, "Shape");
        QCOMPARE(shape.currentText(), "8 × 8");
        enter(*shape.lineEdit(), "5x5");
        TRY_SEE(window, "has 25 values");
        enter(*shape.lineEdit(), "4x16");
        QTRY_COMPARE(shape.currentText(), "4 × 16");
        TRY_SEE(window, "Image 0, label 100");
        pointAtTopRight(find<ImageView>(window));
        TRY_SEE(window, "Row 0, column 15: 15");
    }

    void reachesTheLastOfThreeBillionImages()
    {
        const auto make = [](Job &) -> std::shared_ptr<Source> {
            const Field pixels{.name = "pixels", .type = Type::Tensor, .shape = {1, 1}};
            return std::make_shared<MadeSource>(
                Schema{{pixels}}, 3'000'000'000, [](std::uint64_t, StoredBatch &batch) {
                    batch.column(0).elements.append(std::array<char, sizeof(double)>{});
                    batch.column(0).missing.append(0);
                });
        };
        Workspace workspace;
        ImagesPage page(*workspace.open({.opener = make}), workspace);
        page.show();
        TRY_SEE(page, "3,000,000,000 images");
        auto &grid = find<ImageGrid>(page);
        grid.verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
        QTRY_VERIFY(page.browser().thumbnails().at(2'999'999'999));
        clickImage(grid, 2'999'999'999);
        TRY_SEE(page, "Image 2,999,999,999");
    }
};

RIFFLE_TEST(ImagesPageTest)

} // namespace riffle::test

#include "images_page_test.moc"
