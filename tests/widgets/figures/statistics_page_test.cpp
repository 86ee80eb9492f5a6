#include "../driver.h"
#include "widgets/charts/chart_view.h"
#include "widgets/charts/figure_table.h"
#include "widgets/statistics/statistics_page.h"

#include <QComboBox>
#include <QSvgRenderer>

namespace riffle::test {

class StatisticsPageTest : public QObject
{
    Q_OBJECT

    static QString figure(QWidget &root, const QString &table, int row, int column)
    {
        return find<FigureTable>(root, table).model()->index(row, column).data().toString();
    }

    static constexpr int meanColumn = 4;

private slots:
    void figuresFollowTheChosenColumnWeightAndClass()
    {
        const Folder folder;
        Window window;
        window.open(folder.write("t.csv", "x,w,<b>kind\n1,3,a\n5,1,a\n7,1,b\n7,1,b\n"));
        showPage(window, "Statistics");
        TRY_SEE(window, "Exact figures of all 4 rows");
        QCOMPARE(figure(window, "Columns", 0, meanColumn), "5");
        const Chart &trace = find<ChartView>(window, "Running mean of x").shownChart();
        QCOMPARE(trace.series[1].marks.front().y, 1.0);

        choose(find<QComboBox>(window, "Weight"), "w");
        TRY_SEE(window, "all 4 rows, weighted by w");
        choose(find<QComboBox>(window, "Class"), "<b>kind");
        QTRY_COMPARE(figure(window, "Classes", 0, 1), "2");

        auto &columns = find<FigureTable>(window, "Columns");
        QTest::keyClick(&columns, Qt::Key_Down);
        QTest::keyClick(&columns, Qt::Key_Down);
        QCOMPARE(find<ChartView>(window, "Most frequent values of <b>kind").shownChart().x.names,
                 (QStringList{"a", "b"}));
    }

    void aScanIsPausedResumedAndCancelled()
    {
        Window window;
        Dataset &dataset = window.openEndless();
        QTRY_VERIFY(dataset.summary()->rows > 0);
        showPage(window, "Statistics");
        auto &page = find<StatisticsPage>(window);
        click(page, "Pause");
        TRY_SEE(page, "Paused. Partial figures");
        const std::uint64_t rows = dataset.summary()->rows;
        click(page, "Resume");
        QTRY_VERIFY(dataset.summary()->rows > rows);
        click(page, "Cancel the scan");
        TRY_SEE(page, "Cancelled. Partial figures");
        QVERIFY(!find<ChartView>(page, "Running mean of n").shownChart().isEmpty());
    }

    void aGrowingFileIsFollowed()
    {
        const Folder folder;
        QFile file(folder.write("t.csv", "n\n1\n2\n"));
        Window window;
        window.open(file.fileName());
        showPage(window, "Statistics");
        click(window, "Follow");
        TRY_SEE(window, "Partial figures of the first 2 rows");
        QVERIFY(file.open(QIODevice::Append) && file.write("9\n") && file.flush());
        QTRY_COMPARE(figure(window, "Columns", 0, meanColumn), "4");
    }

    void chartsAndFiguresAreSaved()
    {
        const Folder folder;
        Window window;
        window.open(folder.write("t.csv", "a<&b\n1\n2\n"));
        showPage(window, "Statistics");
        const auto save = [&](QWidget &root, const QString &button, const QString &name) {
            answerFileDialog(folder.filePath(name));
            click(root, button);
        };
        auto &chart = find<ChartView>(window, "Histogram of a<&b");
        save(chart, "Save chart…", "c.png");
        QTRY_COMPARE(QImage(folder.filePath("c.png")).size(), 2 * chart.size());
        save(chart, "Save chart…", "c.svg");
        QTRY_VERIFY(QFile::exists(folder.filePath("c.svg")));
        QVERIFY(QSvgRenderer(folder.filePath("c.svg")).isValid());
        save(window, "Save figures…", "f.csv");
        QTRY_VERIFY(contentOf(folder.filePath("f.csv")).contains("a<&b,integer,2,0,1.5,0.5,"));
        save(window, "Save figures…", "f.json");
        QTRY_VERIFY(contentOf(folder.filePath("f.json")).contains("\"mean\": 1.5"));
    }
};

RIFFLE_TEST(StatisticsPageTest)

} // namespace riffle::test

#include "statistics_page_test.moc"
