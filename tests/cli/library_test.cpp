#include "cli/program.h"
#include "support/loopback/web_server.h"
#include "support/packing.h"
#include "support/suite.h"

#include <QDirIterator>

using namespace riffle::test;

class LibraryCommandsTest : public QObject
{
    Q_OBJECT

    Program m_program;

    QString fetched(const QStringList &arguments) const
    {
        const Outcome outcome = m_program.run(QStringList("fetch") + arguments);
        return outcome.code == 0 ? QString(outcome.out.trimmed()) : outcome.err;
    }

    static qint64 unfinishedBytes()
    {
        QDirIterator parts(qEnvironmentVariable("XDG_DATA_HOME") + "/riffle/library/.unfinished",
                           {"*.part"}, QDir::Files, QDirIterator::Subdirectories);
        return parts.hasNext() ? parts.nextFileInfo().size() : 0;
    }

private slots:
    void searchesOffline()
    {
        const WebServer server;
        const QJsonArray found = m_program.run({"datasets", "bike", "--json"}).array();
        QCOMPARE(found.size(), 1);
        QCOMPARE(found[0][u"id"], 275);
        VERIFY_CONTAINS(m_program.run({"datasets", "iris", "--details"}).out, "@misc{uci-53");
        QCOMPARE(server.requests().size(), 0);
    }

    void fetchesBikeSharing()
    {
        REQUIRE_REAL_DATA();
        WebServer server;
        server.serve("/static/public/275/bike+sharing+dataset.zip",
                     {{.body = contentOf(realData("uci/Bike-Sharing-Dataset.zip")),
                       .framing = WebAnswer::Framing::Chunks}});
        const QString path = fetched({"275"});
        VERIFY_CONTAINS(m_program.run({"info", path}).out, "day.csv");
        QCOMPARE(m_program.run({"info", path, "--member", "hour.csv", "--json"}).object()[u"rows"],
                 17379);
        QCOMPARE(fetched({"Bike Sharing"}), path);
        QCOMPARE(server.requests().size(), 1);

        VERIFY_SUCCESS(m_program.run({"datasets", "--remove", "275"}));
        QVERIFY(!QFile::exists(path));
    }

    void opensAdultByItsCatalogueEntry()
    {
        REQUIRE_REAL_DATA();
        WebServer server;
        server.serve("/static/public/2/adult.zip",
                     zipped({{"adult.data", contentOf(realData("uci/adult.data"))},
                             {"adult.test", contentOf(realData("uci/adult.test"))}}));
        VERIFY_CONTAINS(fetched({"adult"}), "add --accept-changed");
        const QString path = fetched({"adult", "--accept-changed"});

        const QJsonObject train = m_program.run({"info", path, "--json"}).object();
        QCOMPARE(train[u"rows"], 32561);
        QCOMPARE(train[u"columns"].toArray().size(), 15);
        QCOMPARE(train[u"columns"][14][u"name"], "income");
        const QJsonObject test =
            m_program.run({"info", path, "--member", "adult.test", "--json"}).object();
        QCOMPARE(test[u"rows"], 16281);
        QCOMPARE(test[u"columns"], train[u"columns"]);
    }

    void goesOnAfterBeingKilled()
    {
        const QByteArray table = numberLines(200'000);
        WebServer server;
        server.serve("/t.csv", {{.body = table, .ranges = true, .stallAfter = 50'000},
                                {.body = table, .ranges = true}});
        const QString url = server.url("/t.csv").toString();
        QProcess first;
        m_program.start(first, {"fetch", url});
        QTRY_COMPARE(unfinishedBytes(), 50'000);
        first.kill();
        QVERIFY(first.waitForFinished());
        QCOMPARE(m_program.run({"datasets", "t.csv", "--json"}).array(), QJsonArray());

        QVERIFY(contentOf(fetched({url})) == table);
        QCOMPARE(server.requests().last().headers["range"], "bytes=50000-");
        QCOMPARE(unfinishedBytes(), 0);
    }
};

RIFFLE_TEST(LibraryCommandsTest)
#include "library_test.moc"
