#include "library/library.h"
#include "support/loopback/web_server.h"
#include "support/packing.h"
#include "widgets/driver.h"
#include "widgets/library/dataset_list.h"

#include <QClipboard>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QTextBrowser>

using namespace riffle;
using namespace riffle::test;

class LibraryPanelTest : public QObject
{
    Q_OBJECT

    static void search(Window &window, const QString &text)
    {
        type(find<QLineEdit>(window, "Search datasets"), text);
    }

    static Dataset &opened(Window &window, const QString &title)
    {
        const auto isCurrent = [&] {
            return window.workspace().current() && window.workspace().current()->title() == title;
        };
        if (!QTest::qWaitFor(isCurrent))
            qFatal("No tab %s in: %s", qPrintable(title), qPrintable(visibleText(window)));
        return window.settled();
    }

    static void chooseFromMore(Window &window, const QString &entry)
    {
        for (QAction *action :
             find<QPushButton>(window, "More about the dataset").menu()->actions()) {
            if (action->isVisible() && action->iconText().startsWith(entry))
                action->trigger();
        }
    }

private slots:
    void downloadsAndOpensBikeSharing()
    {
        REQUIRE_REAL_DATA();
        WebServer server;
        server.serve("/static/public/275/bike+sharing+dataset.zip",
                     contentOf(realData("uci/Bike-Sharing-Dataset.zip")));
        Window window;
        search(window, "bike");
        VERIFY_CONTAINS(find<QTextBrowser>(window).toPlainText(), "Hadi Fanaee-T");
        QCOMPARE(server.requests().size(), 0);

        click(window, "Download");
        const Dataset &hour = opened(window, "Bike Sharing: hour");
        TRY_SEE(window, "17,379 rows");
        QCOMPARE(hour.label(), "cnt");
        QCOMPARE(hour.leftOut(), QStringList({"casual", "registered"}));

        auto &list = find<DatasetList>(window);
        QTRY_COMPARE(list.currentItem()->childCount(), 2);
        QTest::keyClick(&list, Qt::Key_Down);
        QTest::keyClick(&list, Qt::Key_Down);
        QTest::keyClick(&list, Qt::Key_Return);
        QCOMPARE(opened(window, "Bike Sharing: day").rows(), 731U);

        chooseFromMore(window, "Copy BibTeX");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "@misc{uci-275");
        chooseFromMore(window, "Remove");
        QVERIFY(Library().find("uci-275"));
        click(find<QMessageBox>(window), "Remove");
        QTRY_VERIFY(!Library().find("uci-275"));
    }

    void asksAboutAChangedFile()
    {
        const QByteArray row = "39, State-gov, 77516, Bachelors, 13, Divorced, ?, Wife, White, "
                               "Female, 0, 0, 40, Cuba, <=50K\n";
        WebServer server;
        server.serve("/static/public/2/adult.zip",
                     zipped({{"adult.data", row.repeated(9)}, {"adult.test", row}}));
        Window window;
        search(window, "adult");
        click(window, "Download");
        TRY_SEE(window, "may have repackaged");
        QVERIFY(!window.workspace().current());

        click(window, "Use It Anyway");
        const Dataset &adult = opened(window, "Adult: train");
        QCOMPARE(adult.schema()->size(), 15U);
        QCOMPARE(adult.label(), "income");
        QCOMPARE(adult.testPartner()->options.member, "adult.test");
    }

    void searchesUciOnlyWhenAsked()
    {
        WebServer server;
        server.serve("/api/datasets/list",
                     R"({"status":200,"data":[{"id":5000,"name":"Zebra <b>Stripes"}]})");
        server.serve(
            "/api/dataset?id=5000",
            R"({"status":200,"data":{"uci_id":5000,"name":"Zebra <b>Stripes","abstract":"a <i>b",
                         "repository_url":"/dataset/5000/zebra","data_url":"x","target_col":["k"]}})");
        server.serve("/static/public/5000/data.csv", "k,v\n1,2\n3,4\n");
        Window window;
        search(window, "zebra");
        TRY_SEE(window, "No built-in dataset matches");
        QCOMPARE(server.requests().size(), 0);

        click(window, "Search all of UCI online");
        QTRY_VERIFY(find<QTextBrowser>(window).toPlainText().contains("a <i>b"));
        click(window, "Download");
        QCOMPARE(opened(window, "Zebra <b>Stripes").label(), "k");
    }

    void downloadsAnAddressAndReportsFailure()
    {
        WebServer server;
        server.serve("/t.csv", "k,v\n1,2\n");
        Window window;
        search(window, server.url("/absent.csv").toString());
        click(window, "Download from this address");
        TRY_SEE(window, "The server answered 404");

        search(window, server.url("/t.csv").toString());
        click(window, "Download from this address");
        QCOMPARE(opened(window, "t.csv").rows(), 1U);
    }
};

RIFFLE_TEST(LibraryPanelTest)
#include "library_panel_test.moc"
