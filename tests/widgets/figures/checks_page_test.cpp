#include "../driver.h"
#include "widgets/charts/chart_view.h"
#include "widgets/checks/checks_page.h"
#include "widgets/checks/finding_banners.h"
#include "widgets/checks/heat_map.h"
#include "widgets/export/export_dialog.h"
#include "workspace/recipe/recipe_model.h"

#include <QComboBox>
#include <QListWidget>
#include <QTabBar>

#include <random>

namespace riffle::test {

class ChecksPageTest : public QObject
{
    Q_OBJECT

    /// Sorted by `kind`, with a label that is the sum of two columns.
    static QString spoiltTable(const Folder &folder)
    {
        std::mt19937 random(1);
        QByteArray csv = "kind,a,b,total\n";
        for (int row = 0; row < 400; ++row) {
            const auto a = random() % 5000;
            const auto b = random() % 5000;
            csv += QString("%1,%2,%3,%4\n")
                       .arg(row < 200 ? "x" : "y")
                       .arg(a)
                       .arg(b)
                       .arg(a + b)
                       .toUtf8();
        }
        return folder.write("t.csv", csv);
    }

    static void showTab(ChecksPage &page, int index)
    {
        auto &bar = find<QTabBar>(page);
        QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(index).center());
    }

private slots:
    void theOrderBannerGoesAfterAShuffle()
    {
        const Folder folder;
        Window window;
        Dataset &dataset = window.open(spoiltTable(folder));
        TRY_SEE(window, "Rows are sorted by kind");
        click(find<FindingBanners>(window), "Shuffle");
        QCOMPARE(dataset.recipe().step(1).kind, "shuffle");
        QTRY_VERIFY(!visibleText(window).contains("Rows are sorted"));
        dataset.recipe().undo();
        TRY_SEE(window, "Rows are sorted by kind");
    }

    void exportShowsOrderAndLeaksFirst()
    {
        const Folder folder;
        Window window;
        window.open(spoiltTable(folder));
        click(window, "Export Table…");
        auto &dialog = find<ExportDialog>(window);
        TRY_SEE(dialog, "a + b = total");
        TRY_SEE(dialog, "Rows are sorted by kind");
    }

    void aRemedyIsAddedToTheRecipe()
    {
        const Folder folder;
        Window window;
        Dataset &dataset = window.open(spoiltTable(folder));
        showPage(window, "Checks");
        auto &page = find<ChecksPage>(window);
        TRY_SEE(page, "a + b = total");
        click(page, "Drop a, b");
        QTRY_COMPARE(dataset.recipe().steps().value(0).kind, "drop");
        TRY_SEE(page, "Rows are sorted by kind");
        dataset.recipe().undo();
    }

    void theTestFileIsStillComparedAfterAStep()
    {
        const Folder folder;
        const QString path = spoiltTable(folder);
        Window window;
        window.open(
            {.spec = {{path}}, .test = SourceSpec{{folder.write("held.csv", contentOf(path))}}});
        showPage(window, "Checks");
        const auto findings = [&] {
            QStringList messages;
            for (const QListWidgetItem *item :
                 find<QListWidget>(window, "Findings").findItems({}, Qt::MatchContains))
                messages << item->toolTip();
            return messages.join(u' ');
        };
        QTRY_VERIFY2(findings().contains("The test set has 400 rows"), qPrintable(findings()));
        VERIFY_CONTAINS(findings(), "Rows are sorted");

        click(find<FindingBanners>(window), "Shuffle");
        QTRY_VERIFY(!findings().contains("Rows are sorted"));
        VERIFY_CONTAINS(findings(), "The test set has 400 rows");
    }

    void relationsBaselineAndReportFollowTheLabel()
    {
        const Folder folder;
        Window window;
        window.open(spoiltTable(folder));
        showPage(window, "Checks");
        auto &page = find<ChecksPage>(window);
        choose(find<QComboBox>(page, "Label"), "kind");
        TRY_SEE(page, "with the label “kind”");

        showTab(page, 1);
        auto &map = find<HeatMap>(page);
        QTest::mouseClick(&map, Qt::LeftButton, {}, map.squareAt(0, 1).center().toPoint());
        QCOMPARE(find<ChartView>(page, "b against a").shownChart().series.size(), 2U);
        showTab(page, 2);
        TRY_SEE(page, "On 80 held-out rows");

        answerFileDialog(folder.filePath("r.html"));
        click(page, "Save Report…");
        QTRY_VERIFY(contentOf(folder.filePath("r.html")).contains("<h2>Recipe</h2>"));
    }
};

RIFFLE_TEST(ChecksPageTest)

} // namespace riffle::test

#include "checks_page_test.moc"
