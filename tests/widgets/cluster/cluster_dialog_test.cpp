#include "recipe/recipe_file.h"
#include "support/packing.h"
#include "widgets/cluster/cluster_dialog.h"
#include "widgets/driver.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace riffle::test {

class ClusterDialogTest : public QObject
{
    Q_OBJECT

    static ClusterDialog &dialogFor(Window &window, const Folder &folder, const QList<Step> &steps)
    {
        const SourceSpec source{{folder.write("t.csv", "k,v\n1,p\n2,q\n")}};
        window.open({.spec = source, .recipe = Recipe{source, steps, 7}});
        window.press("Ctrl+Shift+E");
        return find<ClusterDialog>(window);
    }

private slots:
    void writesTheJobAndCopiesItsLine()
    {
        const Folder folder;
        Window window;
        const QList<Step> steps{{.kind = "split"}, {.kind = "shuffle"}};
        ClusterDialog &dialog = dialogFor(window, folder, steps);
        choose(find<QComboBox>(dialog), "Tab-separated values (.tsv)");
        type(find<QLineEdit>(dialog, "Job folder"), folder.filePath("t.csv/job"));
        click(dialog, "Export");
        TRY_SEE(dialog, "t.csv/job");

        type(find<QLineEdit>(dialog, "Job folder"), folder.filePath("job"));
        click(dialog, "Copy as Command");
        const QString command = QGuiApplication::clipboard()->text();
        click(dialog, "Export");
        click(dialog, "Copy Line");
        QCOMPARE(QGuiApplication::clipboard()->text(),
                 QStringLiteral("spark-submit %1/riffle_spark.py %1/recipe.json")
                     .arg(folder.filePath("job")));
        VERIFY_CONTAINS(contentOf(folder.filePath("job/riffle_spark.py")), "from pyspark import");
        const Recipe saved = loadRecipe(folder.filePath("job/recipe.json"));
        QVERIFY(saved.steps == steps);
        QCOMPARE(saved.seed, 7U);
        QCOMPARE(saved.output.path, folder.filePath("t-ready.tsv"));

        const QByteArray fromWindow = contentOf(folder.filePath("job/recipe.json"));
        QVERIFY(QDir(folder.filePath("job")).removeRecursively());
        outputOf({"sh", "-ec", "PATH=$0:$PATH; " + command, QFileInfo(RIFFLE_CLI).path()});
        QCOMPARE(contentOf(folder.filePath("job/recipe.json")), fromWindow);
    }

    void namesAStepThatAClusterCannotRun()
    {
        const Folder folder;
        Window window;
        ClusterDialog &dialog = dialogFor(window, folder, {{.kind = "remove-duplicates"}});
        TRY_SEE(dialog, "“remove-duplicates” (step 1)");
        const auto buttons = dialog.findChildren<QPushButton *>();
        QVERIFY(!(*std::ranges::find(buttons, "Export", &QPushButton::text))->isEnabled());
    }
};

RIFFLE_TEST(ClusterDialogTest)

} // namespace riffle::test

#include "cluster_dialog_test.moc"
