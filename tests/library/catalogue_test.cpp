#include "library/citation.h"
#include "library/search.h"
#include "library/uci_api.h"
#include "support/files.h"
#include "support/loopback/web_server.h"
#include "support/suite.h"

using namespace riffle;
using namespace riffle::test;

class CatalogueTest : public QObject
{
    Q_OBJECT

    const Patience m_patience{.retries = 1, .firstPause = std::chrono::milliseconds(1)};
    Job m_job;

    static QStringList idsOf(const QList<CatalogueEntry> &entries)
    {
        QStringList ids;
        for (const CatalogueEntry &entry : entries)
            ids.append(entry.id());
        return ids;
    }

    static QByteArray recorded(const QString &name)
    {
        return contentOf(realData("uci-api/" + name));
    }

private slots:
    void isConsistent()
    {
        QCOMPARE(catalogue().size(), 61);
        for (const CatalogueEntry &entry : catalogue()) {
            const QByteArray which = entry.key.toUtf8();
            const QStringList &names = entry.options.names;
            QVERIFY2(names.isEmpty() || names.contains(entry.options.label), which);
            QVERIFY2(names.isEmpty() || std::uint64_t(names.size()) - entry.features <= 2, which);
            QCOMPARE(uniqueNames(names), names);
            for (const RemoteFile &file : entry.files)
                QVERIFY2(file.name == safeFileName(file.name) && !file.urls.isEmpty(), which);
            for (const CatalogueTable &table : entry.tables)
                QVERIFY2(std::ranges::count(entry.files, table.file, &RemoteFile::name) == 1,
                         which);
            QCOMPARE(CatalogueEntry::fromJson(entry.toJson()).toJson(), entry.toJson());
        }
    }

    void searchesByNameAndId()
    {
        QCOMPARE(idsOf(matching(catalogue(), "bike")), {"275"});
        QCOMPARE(idsOf(matching(catalogue(), "275")), {"275"});
        QCOMPARE(idsOf(matching(catalogue(), "QUALITY wine")), {"186"});
        QCOMPARE(idsOf(matching(catalogue(), "fashion mnist")), {"fashion-mnist"});
        QCOMPARE(idsOf(matching(catalogue(), "mnist")),
                 QStringList({"mnist", "emnist", "fashion-mnist", "kmnist", "qmnist"}));
    }

    void cites()
    {
        QCOMPARE(citationText(*builtInEntry("uci-2")),
                 "Becker, B. & Kohavi, R. (1996). Adult [Dataset]. UCI Machine Learning "
                 "Repository. https://doi.org/10.24432/C5XW20");
        const CatalogueEntry odd{.key = "k", .name = "5% {R&D", .creators = {"Ana De Luca"}};
        VERIFY_CONTAINS(citationText(odd), "De Luca, A.");
        VERIFY_CONTAINS(citationBibTeX(odd), R"(title = {{5\% {\char123}R\&D}})");
    }

    void keepsAddressesFromChoosingPaths()
    {
        const auto nameFor = [](const char *path) {
            return entryForUrl(QUrl(QString("http://127.0.0.1") + path)).files[0].name;
        };
        QCOMPARE(nameFor("/a/t.csv.gz?x=1"), "t.csv.gz");
        QCOMPARE(nameFor("/..%2F..%2F.profile"), "profile");
        QCOMPARE(nameFor("/a/.."), "download");
        QCOMPARE(nameFor("/a*[1].csv"), "a--1-.csv");
        QVERIFY(errorFrom([] { entryForUrl(QUrl("file:///t.csv")); })->isWrongCall());
    }

    void findsTheRestOnline()
    {
        REQUIRE_REAL_DATA();
        WebServer server;
        server.serve("/api/datasets/list", recorded("list-all.json"));
        server.serve("/api/dataset?id=967", recorded("dataset-967.json"));
        server.serve("/api/dataset?id=573", recorded("dataset-573-no-data-url.json"));
        server.serve("/api/dataset?id=94", recorded("dataset-94.json"));
        QCOMPARE(searchOnline({}, m_patience, m_job).size(), 678);
        QCOMPARE(idsOf(searchOnline("bike", m_patience, m_job)), QStringList({"275", "560"}));

        const Folder folder;
        const auto called = [&](const QString &text) {
            return entryCalled(Library(folder.path()), text, m_patience, m_job);
        };
        const CatalogueEntry phishing = called("phiusiil");
        QCOMPARE(mirrorsOf(phishing.files[0]), {server.url("/static/public/967/data.csv")});
        QCOMPARE(phishing.options.label, "label");
        QCOMPARE(mirrorsOf(called("573").files[0]),
                 {server.url("/static/public/573/south+german+credit+update.zip")});
        VERIFY_CONTAINS(messageFrom([&] { called("bike"); }), "275 (Bike Sharing), 560");

        const CatalogueEntry spam = describeOnline(94, m_patience, m_job);
        QCOMPARE(spam.variables.size(), 58);
        QCOMPARE(spam.files[0].name, "spambase.zip");
    }

    void reportsFailuresOfTheApi_data()
    {
        QTest::addColumn<WebAnswer>("answer");
        QTest::addColumn<QString>("message");
        QTest::newRow("404 in a 200")
            << WebAnswer{.body = R"({"status":404,"message":"No such id"})"} << "No such id";
        QTest::newRow("502") << WebAnswer{.body = "<html>", .status = 502} << "502";
        QTest::newRow("a login page") << WebAnswer{.body = "<html>"} << "login";
        QTest::newRow("no record")
            << WebAnswer{.body = R"({"status":200,"data":[]})"} << "no record";
    }

    void reportsFailuresOfTheApi()
    {
        QFETCH(WebAnswer, answer);
        QFETCH(QString, message);
        WebServer server;
        server.serve("/api/dataset?id=2000", QList{answer});
        VERIFY_CONTAINS(messageFrom([&] { describeOnline(2000, m_patience, m_job); }), message);
    }
};

RIFFLE_TEST(CatalogueTest)
#include "catalogue_test.moc"
