#include "recipe/recipe_file.h"
#include "recipe/runner.h"
#include "shown_table.h"
#include "support/python.h"
#include "support/tables.h"
#include "widgets/export/export_dialog.h"
#include "widgets/parts/column_checklist.h"
#include "widgets/recipe/recipe_panel.h"
#include "widgets/recipe/step_dialog.h"
#include "widgets/table/column_header.h"
#include "widgets/training/training_dialog.h"
#include "workspace/recipe/recipe_model.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QSettings>
#include <QSpinBox>
#include <QStandardPaths>

namespace riffle::test {

class RecipeTest : public QObject
{
    Q_OBJECT

    /// Sizes run from 0 to 9, and every fourth row is a pear.
    static QString writeFruit(const Folder &folder)
    {
        QByteArray text = "size,weight,fruit\n";
        for (int row = 0; row < 100; ++row) {
            text += QByteArray::number(row % 10) + ',' + QByteArray::number(row * 7 % 31) + ".5,"
                    + (row % 4 == 3 ? "pear\n" : "apple\n");
        }
        return folder.write("fruit.csv", text);
    }

    static QPoint barOf(const ColumnHeader &header, int column, int bar, int bars)
    {
        const QRect area = header.barsArea(column);
        return {area.left() + area.width() * (2 * bar + 1) / (2 * bars), area.center().y()};
    }

    static void dropFirstColumn(Window &window)
    {
        window.press("Ctrl+M");
        chooseFromMenu(stepKind("drop").title);
    }

    static void tick(QListView &list, int row)
    {
        list.setCurrentIndex(list.model()->index(row, 0));
        QTest::keyClick(&list, Qt::Key_Space);
    }

private slots:
    void init() { QSettings().clear(); }

    void filtersByAClickOrADragOnAHistogram()
    {
        const Folder folder;
        Window window;
        window.open(writeFruit(folder));
        QTRY_COMPARE(shownRow(window, 0), "0,0.5,apple");
        const auto &header = find<ColumnHeader>(window);
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, barOf(header, 2, 1, 2));
        TRY_SEE(window, "25 rows × 3 columns");
        QTRY_COMPARE(shownRow(window, 0), "3,21.5,pear");

        window.press("Ctrl+Z");
        QTRY_COMPARE(shownRow(window, 0), "0,0.5,apple");
        QTest::mousePress(header.viewport(), Qt::LeftButton, {}, barOf(header, 0, 2, 10));
        QTest::mouseMove(header.viewport(), barOf(header, 0, 4, 10));
        QTest::mouseRelease(header.viewport(), Qt::LeftButton, {}, barOf(header, 0, 4, 10));
        TRY_SEE(window, "30 rows × 3 columns");
        QTRY_COMPARE(shownRow(window, 0), "2,14.5,apple");
    }

    void stepsAreAddedSwitchedOffMovedRemovedAndRedone()
    {
        const Folder folder;
        Window window;
        RecipeModel &recipe = window.open(writeFruit(folder)).recipe();
        const QAbstractItemModelTester tester(&recipe);
        dropFirstColumn(window);
        QTRY_COMPARE(shownRow(window, 0), "0.5,apple");
        dropFirstColumn(window);
        QTRY_COMPARE(shownRow(window, 0), "apple");

        auto &steps = find<QListView>(window, "Steps");
        QTest::keyClick(&steps, Qt::Key_Up);
        QTRY_COMPARE(shownRow(window, 0), "0.5,apple");
        QTest::keyClick(&steps, Qt::Key_Space);
        QTRY_COMPARE(shownRow(window, 0), "0,0.5,apple");
        click(window, "Move Down");
        QTRY_COMPARE(shownRow(window, 0), "0,apple");
        QVERIFY(recipe.step(1).enabled && !recipe.step(2).enabled);
        click(window, "Remove Step");
        QCOMPARE(recipe.steps().size(), 1);
        click(window, "Undo");
        QCOMPARE(recipe.steps().size(), 2);
        click(window, "Redo");
        QCOMPARE(recipe.steps().size(), 1);
    }

    void aStepThatIsDroppedElsewhereMovesThere()
    {
        const Folder folder;
        Window window;
        RecipeModel &recipe = window.open(writeFruit(folder)).recipe();
        dropFirstColumn(window);
        recipe.add({"shuffle"});
        recipe.add({"split"});
        const auto kinds = [&] {
            return recipe.step(1).kind + recipe.step(2).kind + recipe.step(3).kind;
        };
        QVERIFY(recipe.moveRow({}, 1, {}, 4));
        QCOMPARE(kinds(), "shufflesplitdrop");
        QVERIFY(recipe.moveRow({}, 2, {}, 0)); // Nothing goes before the reading.
        QCOMPARE(kinds(), "splitshuffledrop");
        QVERIFY(!recipe.moveRow({}, 0, {}, 2));
        window.press("Ctrl+Z");
        QCOMPARE(kinds(), "shufflesplitdrop");
    }

    void aFormAsksForWhatIsMissingAndEditsItsStep()
    {
        const Folder folder;
        Window window;
        window.open(writeFruit(folder));
        window.press("Ctrl+M");
        chooseFromMenu(stepKind("filter").title);
        auto &form = find<StepDialog>(window);
        type(find<QLineEdit>(form), "7");
        click(form, "OK");
        TRY_SEE(window, "10 rows × 3 columns");
        click(window, "Edit Step…");
        auto &again = find<StepDialog>(window);
        QCOMPARE(find<QLineEdit>(again).text(), "7");
        type(find<QLineEdit>(again), "2");
        click(again, "OK");
        QTRY_COMPARE(shownRow(window, 0), "2,14.5,apple");
    }

    void aJoinOffersTheOtherColumnsAndIsMendedFromItsError()
    {
        const Folder folder;
        Window window;
        window.open(writeFruit(folder));
        find<RecipePanel>(window).propose({"join"});
        auto &form = find<StepDialog>(window);
        type(find<QLineEdit>(form), folder.write("prices.csv", "price,name\n3,apple\n4,pear\n"));
        tick(find<ColumnChecklist>(form), 2);
        TRY_SEE(form, "It has price");
        click(form, "OK");

        click(window, "Edit Step 1…");
        auto &again = find<StepDialog>(window);
        TRY_SEE(again, "It has price");
        choose(find<QComboBox>(again, "Match for fruit"), "name");
        click(again, "OK");
        QTRY_COMPARE(shownRow(window, 0), "0,0.5,apple,3");
    }

    void everyKindOfStepHasAFormThatKeepsItsDefaults()
    {
        const Schema columns{{{"n", Type::Real}, {"t", Type::Text}, {"d", Type::Date}}};
        for (const StepKind &kind : stepKinds()) {
            const QJsonObject settings = StepDialog({kind.name}, columns, nullptr).step().settings;
            for (const Setting &setting : kind.settings) {
                const QJsonValue value = settings[setting.name];
                const bool hasDefault = !setting.preset.isNull() && !setting.preset.isUndefined();
                QVERIFY2(!hasDefault || value.isUndefined() || value == setting.preset,
                         qUtf8Printable(kind.name + u' ' + setting.name));
            }
        }
    }

    void aPreviewOfALargeTableSaysSo()
    {
        auto source =
            std::make_shared<MadeSource>(Schema{{{"a", Type::Integer}, {"b", Type::Integer}}},
                                         500'000, [](std::uint64_t, StoredBatch &batch) {
                                             batch.column(0).appendInteger(1);
                                             batch.column(1).appendInteger(2);
                                         });
        Window window;
        window.open({.opener = [source](Job &) { return source; }});
        dropFirstColumn(window);
        TRY_SEE(window, "Preview of step 1, made from the first 50,000 rows");
        click(window, "Use All Rows");
        TRY_SEE(window, "After step 1: 500,000 rows × 1 column");
        QVERIFY(!visibleText(window).contains("Preview"));
    }

    void aSavedRecipeReopensAndReplaysToTheSameBytes()
    {
        const Folder folder;
        const QString file = folder.filePath("steps.json");
        {
            Window window;
            RecipeModel &recipe = window.open(writeFruit(folder)).recipe();
            dropFirstColumn(window);
            recipe.add({"shuffle"});
            click(window, "Export Table…");
            auto &dialog = find<ExportDialog>(window);
            auto &format = find<QComboBox>(dialog, "Format");
            format.setCurrentIndex(format.findData("csv"));
            click(dialog, "Export");
            waitForWidget(window, "the export's outcome", [](const QWidget *widget) {
                return widget->accessibleName().contains("Wrote 100 rows to fruit-2.csv");
            });
            answerNextDialog([file](QWidget &question) {
                answerFileDialog(file);
                click(question, "Save");
            });
            window.press("Ctrl+W");
            QVERIFY(window.workspace().datasets().isEmpty());
        }
        Recipe saved = loadRecipe(file);
        saved.output.path = folder.filePath("replayed.csv");
        Job job;
        runRecipe(saved, job);
        const QByteArray exported = contentOf(folder.filePath("fruit-2.csv"));
        QCOMPARE(contentOf(saved.output.path), exported);

        Window window;
        window.opening().open({file});
        QTRY_COMPARE(shownRow(window, 0), exported.split('\n')[1]);
    }

    void unsavedStepsSurviveACrash()
    {
        const Folder folder;
        const QDir unsaved(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)
                           + "/riffle/unsaved");
        const auto copies = [&] { return QDir(unsaved.path()).entryList({"*.json"}); };
        QTRY_VERIFY(copies().isEmpty());
        QByteArray leftBehind;
        {
            Window window;
            window.open(writeFruit(folder));
            dropFirstColumn(window);
            QTRY_COMPARE(copies().size(), 1);
            leftBehind = contentOf(unsaved.filePath(copies().front()));
            QVERIFY(takeRecoveredRecipes().isEmpty()); // Its owner is still running.
        }
        QTRY_VERIFY(copies().isEmpty());
        QVERIFY(QFile::copy(folder.write("copy", leftBehind), unsaved.filePath("crashed.json")));

        Window window;
        window.opening().recoverUnsaved();
        QTRY_COMPARE(shownRow(window, 0), "0.5,apple");
        QVERIFY(window.workspace().current()->recipe().isUnsaved());
    }

    void exportsForTrainingWithOneClick()
    {
        const Folder folder;
        Window window;
        window.open(writeFruit(folder));
        click(window, "Export for Training…");
        click(find<TrainingDialog>(window), "Export");
        TRY_SEE(window, "80 training and 20 test rows");
        QCOMPARE(runPython(folder.filePath("fruit-training"), R"(
import numpy as np
x, y = np.load("X_train.npy"), np.load("y_train.npy")
print(x.shape, x.dtype, np.bincount(y), abs(x.mean(0)).max() < 1e-6))"),
                 "(80, 2) float32 [60 20] True");
    }

    void anExportForTrainingLeavesTheSplitToTheRecipe()
    {
        const Folder folder;
        Window window;
        window.open(writeFruit(folder)).recipe().add({"split"});
        click(window, "Export for Training…");
        auto &dialog = find<TrainingDialog>(window);
        QVERIFY(!find<QComboBox>(dialog, "Test rows").isEnabled());
        QVERIFY(!visibleText(dialog).contains("Held out"));
    }

    void remembersTheChoicesOfAnExportForTraining()
    {
        const Folder folder;
        Window window;
        const Dataset &dataset = window.open(writeFruit(folder));
        click(window, "Export for Training…");
        auto &dialog = find<TrainingDialog>(window);
        auto &features = find<ColumnChecklist>(dialog, "Features");
        QTRY_COMPARE(features.columns(), QStringList({"size", "weight"}));
        tick(features, 0);
        type(find<QSpinBox>(dialog, "Test share"), "40");
        click(dialog, "Export");
        TRY_SEE(window, "60 training and 40 test rows of 1 feature");
        QTRY_COMPARE(dataset.label(), "fruit");

        click(window, "Export for Training…");
        auto &next = find<TrainingDialog>(window);
        QTRY_COMPARE(find<ColumnChecklist>(next, "Features").columns(), QStringList{"weight"});
        QCOMPARE(find<QSpinBox>(next, "Test share").value(), 40);
    }

    void exportsImagesToHdf5WithOneClick()
    {
        const Folder folder;
        runPython(folder.path(), R"(
import struct
for part, rows in ("train", 50), ("t10k", 20):
    with open(f"{part}-images-idx3-ubyte", "wb") as file:
        file.write(struct.pack(">4I", 0x803, rows, 4, 4) + bytes(i % 256 for i in range(rows * 16)))
    with open(f"{part}-labels-idx1-ubyte", "wb") as file:
        file.write(struct.pack(">2I", 0x801, rows) + bytes(i % 2 for i in range(rows))))");
        Window window;
        window.open(folder.filePath("train-images-idx3-ubyte"));
        click(window, "Export to HDF5");
        TRY_SEE(window, "50 training and 20 test rows of 16 features to images.h5");
        QCOMPARE(runPython(folder.path(), R"(
import tables
with tables.open_file("images.h5") as file:
    train = file.root.train
    print(*train.inputs.shape, len(file.root.test.labels), train.inputs[:].max(), *train.labels[:4, 0]))"),
                 "50 16 20 1.0 0 1 0 1");
    }

    void stepsThroughBatchesAndEpochs()
    {
        const Folder folder;
        Window window;
        window.open(writeFruit(folder));
        showPage(window, "Batches");
        type(find<QSpinBox>(window, "Rows in a batch"), "64");
        choose(find<QComboBox>(window, "Shuffle"), "none");
        const QAbstractItemModel &batch = *find<QTableView>(window, "Batch").model();

        TRY_SEE(window, "Epoch 1, batch 1  ·  x is 64 × 2");
        click(window, "Next Batch");
        TRY_SEE(window, "Epoch 1, batch 2  ·  x is 36 × 2");
        QCOMPARE(batch.index(0, 1).data().toString(), "4");
        click(window, "Next Batch");
        TRY_SEE(window, "Epoch 2, batch 1");
        click(window, "Previous");
        QCOMPARE(batch.rowCount(), 36);
    }
};

RIFFLE_TEST(RecipeTest)

} // namespace riffle::test

#include "recipe_test.moc"
