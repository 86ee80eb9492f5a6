#include "library/library_index.h"
#include "library/search.h"
#include "support/files.h"
#include "support/loopback/web_server.h"
#include "support/packing.h"
#include "support/suite.h"

#include <future>

using namespace riffle;
using namespace riffle::test;

class LibraryTest : public QObject
{
    Q_OBJECT

    Job m_job;

    static CatalogueEntry served(WebServer &server, const QString &name)
    {
        server.serve('/' + name.toUtf8(), "k,v\n1,a\n");
        return entryForUrl(server.url(u'/' + name));
    }

private slots:
    void init() { qputenv("XDG_DATA_DIRS", "/nonexistent"); }

    void recordsReusesAndRemoves()
    {
        WebServer server;
        const Folder folder;
        const Library library(folder.filePath("library"));
        QCOMPARE(searchOffline(library, {}).size(), 61);
        QCOMPARE(folder.entries(), {});

        const CatalogueEntry entry = served(server, "t.csv");
        library.fetch(entry, {}, m_job);
        const StoredDataset stored =
            library.fetch(entryCalled(library, "t.csv", {}, m_job), {}, m_job);
        QCOMPARE(server.requests().size(), 1);
        QCOMPARE(stored.files[0].source, server.url("/t.csv"));
        QCOMPARE(stored.size(), 8U);
        QVERIFY(stored.downloaded.isValid());

        QFile::remove(stored.paths()[0]);
        QVERIFY(library.datasets().isEmpty());
        library.fetch(entry, {}, m_job);
        const QString notes = folder.write("library/" + entry.key + "/notes.txt", "mine");
        library.remove(entry.key, m_job);
        QVERIFY(!library.find(entry.key) && !QFile::exists(stored.paths()[0]));
        QCOMPARE(contentOf(notes), "mine");
    }

    void keepsPasswordsOutOfTheIndex()
    {
        WebServer server;
        const Folder folder;
        QUrl url = served(server, "t.csv").page;
        url.setUserInfo("me:hunter2");
        Library(folder.path()).fetch(entryForUrl(url), {}, m_job);
        QVERIFY(!contentOf(LibraryIndex::pathIn(folder.path())).contains("hunter2"));
    }

    void servesSeveralUsersAtOnce()
    {
        WebServer server;
        const Folder folder;
        std::vector<std::future<StoredDataset>> users;
        for (int user = 0; user < 8; ++user) {
            const CatalogueEntry entry = served(server, QString("t%1.csv").arg(user % 4));
            users.push_back(std::async(std::launch::async, [&folder, entry] {
                Job job;
                return Library(folder.path()).fetch(entry, {}, job);
            }));
        }
        for (auto &user : users)
            QCOMPARE(contentOf(user.get().paths()[0]), "k,v\n1,a\n");
        QCOMPARE(server.requests().size(), 4);
        QCOMPARE(Library(folder.path()).datasets().size(), 4);
    }

    void moves()
    {
        WebServer server;
        const Folder folder;
        const CatalogueEntry entry = served(server, "t.csv");
        const QString before = Library().fetch(entry, {}, m_job).paths()[0];
        folder.write("taken/thesis.tex", "mine");
        VERIFY_CONTAINS(messageFrom([&] { Library().moveTo(folder.filePath("taken"), m_job); }),
                        "neither empty");

        Library().moveTo(folder.filePath("new"), m_job);
        QCOMPARE(Library().folder(), folder.filePath("new"));
        QCOMPARE(contentOf(Library().find(entry.key)->paths()[0]), "k,v\n1,a\n");
        QVERIFY(!QFile::exists(before));
    }

    void refusesALaterVersion()
    {
        const Folder folder;
        const QString path = folder.write(LibraryIndex::pathIn("."), {});
        sqlite::Connection(path, path, sqlite::Connection::Access::Write)
            .run("PRAGMA user_version = 2");
        VERIFY_CONTAINS(messageFrom([&] { Library(folder.path()).datasets(); }), "later version");
    }

    void listsDebiansFashionMnist()
    {
        const Folder system;

        qputenv("XDG_DATA_DIRS", system.path().toUtf8());
        const Library library(system.filePath("library"));
        QVERIFY(library.datasets().isEmpty());

        for (const RemoteFile &file : builtInEntry("fashion-mnist")->files)
            system.write("datasets/fashion-mnist/" + file.name, "x");
        const StoredDataset installed = library.datasets().value(0);
        QCOMPARE(installed.entry.name, "Fashion-MNIST");
        QVERIFY(knownTable({.paths = {installed.paths()[0]}})->test);
        library.remove("fashion-mnist", m_job);
        QCOMPARE(library.datasets().size(), 1);
    }

    void knowsItsTables()
    {
        WebServer server;
        server.serve("/static/public/2/adult.zip",
                     zipped({{"adult.data", "1"}, {"adult.test", "2"}}));
        server.serve("/static/public/275/bike+sharing+dataset.zip", zipped({{"hour.csv", "1"}}));
        const Folder folder;
        const auto fetched = [&](const char *key) {
            return Library(folder.path()).fetch(*builtInEntry(key), {.acceptChanged = true}, m_job);
        };

        const QStringList adult = fetched("uci-2").paths();
        const KnownTable train =
            knownTable({.paths = adult, .options = {.missing = {"-"}}}).value();
        QCOMPARE(train.spec.options.member, "adult.data");
        QCOMPARE(train.spec.options.names.size(), 15);
        QCOMPARE(train.spec.options.missing, QStringList({"?", "-"}));
        QCOMPARE(train.test->options.member, "adult.test");
        QCOMPARE(withCatalogueOptions(train.spec), train.spec);
        QCOMPARE(withCatalogueOptions({.paths = adult, .options = {.names = {"a"}}}).options.names,
                 {"a"});
        QVERIFY(!knownTable({.paths = adult, .options = {.member = "adult.names"}}));

        const StoredDataset bikes = fetched("uci-275");
        QCOMPARE(bikes.mainTables().size(), 2);
        QVERIFY(!knownTable({.paths = bikes.paths()}));
        QCOMPARE(knownTable({.paths = bikes.paths(), .options = {.member = "a/hour.csv"}})->leaks,
                 QStringList({"casual", "registered"}));
    }
};

RIFFLE_TEST(LibraryTest)
#include "library_test.moc"
