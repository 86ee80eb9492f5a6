#include "library/download/download.h"
#include "support/files.h"
#include "support/loopback/web_server.h"
#include "support/packing.h"
#include "support/suite.h"

#include <QCryptographicHash>
#include <QProcess>
#include <QScopeGuard>
#include <QSslKey>

#include <csignal>
#include <future>
#include <sys/resource.h>

using namespace riffle;
using namespace riffle::test;
using namespace std::chrono_literals;

class DownloadTest : public QObject
{
    Q_OBJECT

    using Framing = WebAnswer::Framing;
    using Answers = QList<WebAnswer>;

    static QByteArray table(int salt = 0)
    {
        QByteArray text = "n,square\n";
        for (int n = salt; n < salt + 9000; ++n)
            text += QByteArray::number(n) + ',' + QByteArray::number(n * n) + '\n';
        return text;
    }

    static QString hashOf(const QByteArray &content,
                          QCryptographicHash::Algorithm kind = QCryptographicHash::Sha256)
    {
        return QCryptographicHash::hash(content, kind).toHex();
    }

    static DownloadedFile get(const RemoteFile &file, const Folder &folder, bool accept = false)
    {
        Job job;
        const Patience patience{.stall = 500ms, .retries = 2, .firstPause = 1ms};
        return download(file, folder.path(), {.patience = patience, .acceptChanged = accept}, job);
    }

    /// A certificate for 127.0.0.1 that lasts that many days, and the self-signed one of its
    /// issuer.
    static QSslConfiguration certified(int days, bool selfSigned)
    {
        const Folder folder;
        const auto openssl = [&](const QString &arguments) {
            QProcess process;
            process.setWorkingDirectory(folder.path());
            process.start("openssl", arguments.split(u' '));
            process.waitForFinished();
        };
        openssl("ecparam -name prime256v1 -genkey -noout -out key");
        openssl("req -x509 -key key -subj /CN=Issuer -out issuer");
        openssl("req -new -key key -subj /CN=127.0.0.1 -out request");
        openssl(QString("x509 -req -in request -days %1 -out certificate ").arg(days)
                + (selfSigned ? "-key key" : "-CA issuer -CAkey key"));
        QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
        tls.setPrivateKey(QSslKey(contentOf(folder.filePath("key")), QSsl::Ec));
        tls.setLocalCertificate(QSslCertificate(contentOf(folder.filePath("certificate"))));
        tls.setCaCertificates({QSslCertificate(contentOf(folder.filePath("issuer")))});
        return tls;
    }

private slots:
    void arrivesWhole_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<Answers>("answers");
        QTest::addColumn<QByteArray>("expected");
        QTest::addColumn<int>("requests");
        const QByteArray csv = table();
        const QByteArray gz = gzipped(csv);
        const QByteArray zip = zipped({{"t.csv", csv}});
        const QMap<QByteArray, QByteArray> encoded{{"Content-Encoding", "gzip"}};

        QTest::newRow("known length") << "t.csv" << Answers{{.body = csv}} << csv << 1;
        QTest::newRow("chunks") << "t.zip" << Answers{{.body = zip, .framing = Framing::Chunks}}
                                << zip << 1;
        QTest::newRow("502, then up again")
            << "t.csv" << Answers{{.status = 502}, {.body = csv}} << csv << 2;
        QTest::newRow("a stall") << "t.csv"
                                 << Answers{{.body = csv, .stallAfter = 900}, {.body = csv}} << csv
                                 << 2;
        QTest::newRow("dropped, Range ignored")
            << "t.zip"
            << Answers{{.body = zip, .framing = Framing::Chunks, .dropAfter = 9000}, {.body = zip}}
            << zip << 2;
        QTest::newRow("dropped more often than it is retried, with Range")
            << "t.csv" << Answers{{.body = csv, .ranges = true, .dropAfter = csv.size() / 7 + 1}}
            << csv << 7;
        QTest::newRow("changed between the parts")
            << "t.csv"
            << Answers{{.body = table(5), .ranges = true, .dropAfter = 9000},
                       {.body = csv, .ranges = true}}
            << csv << 2;
        QTest::newRow("the wrong range")
            << "t.zip"
            << Answers{{.body = zip, .dropAfter = 9000},
                       {.body = zip.mid(50),
                        .status = 206,
                        .headers = {{"Content-Range", "bytes 50-99999/100000"}}},
                       {.body = zip}}
            << zip << 3;
        QTest::newRow("an unmarked end, cut once")
            << "t.csv"
            << Answers{{.body = csv, .framing = Framing::Close, .dropAfter = 9000},
                       {.body = csv, .framing = Framing::Close}}
            << csv << 3;
        QTest::newRow("Content-Encoding on a .gz file")
            << "t.csv.gz" << Answers{{.body = gz, .headers = encoded}} << gz << 1;
        QTest::newRow("Content-Encoding on a plain file")
            << "t.csv" << Answers{{.body = gz, .headers = encoded}} << csv << 1;
    }

    void arrivesWhole()
    {
        QFETCH(QString, name);
        QFETCH(Answers, answers);
        QFETCH(QByteArray, expected);
        WebServer server;
        server.serve("/file", answers);
        const Folder folder;
        const DownloadedFile file = get({.name = name, .urls = {server.url("/file")}}, folder);
        QCOMPARE(folder.entries(), {name});
        QVERIFY(contentOf(folder.filePath(name)) == expected);
        QCOMPARE(file.sha256, hashOf(expected));
        QTEST(int(server.requests().size()), "requests");
    }

    void neverBecomesADataset_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<WebAnswer>("answer");
        QTest::addColumn<QString>("message");
        QTest::addColumn<int>("requests");
        const QByteArray csv = table();
        const QByteArray zip = zipped({{"t.csv", csv}});
        QByteArray flipped = zip;
        flipped[5000] = char(flipped[5000] ^ 1);

        QTest::newRow("404") << "t.csv" << WebAnswer{.body = csv, .status = 404} << "404" << 1;
        QTest::newRow("502") << "t.csv" << WebAnswer{.body = "<html>", .status = 502} << "502" << 3;
        QTest::newRow("a page in a 200")
            << "t.csv" << WebAnswer{.body = "\xEF\xBB\xBF\n<!-- hi --> <!DOCTYPE HTML>\n<p>Oops"}
            << "web page" << 1;
        QTest::newRow("JSON error in a 200")
            << "t.csv" << WebAnswer{.body = R"({"status":404,"message":"Gone"})"} << "Gone" << 1;
        QTest::newRow("words for a zip")
            << "t.zip" << WebAnswer{.body = "Too busy"} << "Too busy" << 1;
        QTest::newRow("empty") << "t.csv" << WebAnswer{} << "empty" << 1;
        QTest::newRow("stalls") << "t.csv" << WebAnswer{.body = csv, .stallAfter = 0}
                                << "sent nothing" << 3;
        QTest::newRow("short of its length")
            << "t.csv" << WebAnswer{.body = csv, .dropAfter = 900} << "broke" << 3;
        QTest::newRow("no last chunk")
            << "t.csv" << WebAnswer{.body = csv, .framing = Framing::Chunks, .dropAfter = 900}
            << "broke" << 3;
        QTest::newRow("cut zip") << "t.zip" << WebAnswer{.body = zip.chopped(40)} << "zip file"
                                 << 3;
        QTest::newRow("flipped bit") << "t.zip" << WebAnswer{.body = flipped} << "damaged" << 3;
        QTest::newRow("cut gzip") << "t.gz" << WebAnswer{.body = gzipped(csv).chopped(9)}
                                  << "again later" << 3;
    }

    void neverBecomesADataset()
    {
        QFETCH(QString, name);
        QFETCH(WebAnswer, answer);
        QFETCH(QString, message);
        WebServer server;
        server.serve("/file", QList{answer});
        const Folder folder;
        const RemoteFile file{.name = name, .urls = {server.url("/file")}};
        VERIFY_CONTAINS(messageFrom([&] { get(file, folder, true); }), message);
        QCOMPARE(folder.entries(), {});
        QTEST(int(server.requests().size()), "requests");
    }

    void triesMirrorsInTurnAndFollowsRedirects()
    {
        WebServer server;
        server.serve("/altered", table(1));
        server.serve("/moved", {{.status = 308, .headers = {{"Location", "/elsewhere.sh"}}}});
        server.serve(
            "/elsewhere.sh",
            {{.body = table(), .headers = {{"Content-Disposition", "attachment; filename=../x"}}}});
        const Folder folder;
        const DownloadedFile file =
            get({.name = "t.csv",
                 .urls = {server.url("/absent"), server.url("/altered"), server.url("/moved")},
                 .md5 = hashOf(table(), QCryptographicHash::Md5)},
                folder);
        QCOMPARE(file.source, server.url("/moved"));
        QVERIFY(contentOf(folder.filePath("t.csv")) == table());
    }

    void leavesAWrongChecksumToTheUser()
    {
        WebServer server;
        server.serve("/file", table(1));
        const Folder folder;
        const RemoteFile file{
            .name = "t.csv", .urls = {server.url("/file")}, .sha256 = hashOf(table())};
        QVERIFY_THROWS_EXCEPTION(ChecksumMismatch, get(file, folder));
        QVERIFY(!QFile::exists(folder.filePath("t.csv")));

        QCOMPARE(get(file, folder, true).sha256, hashOf(table(1)));
        QCOMPARE(server.requests().size(), 1);
    }

    void resumesAfterBeingCancelled()
    {
        WebServer server;
        server.serve("/file", {{.body = table(), .ranges = true, .stallAfter = 20'000},
                               {.body = table(), .ranges = true}});
        const Folder folder;
        const RemoteFile file{.name = "t.csv", .urls = {server.url("/file")}};
        Job job;
        auto running =
            std::async(std::launch::async, [&] { download(file, folder.path(), {}, job); });
        QTRY_COMPARE(job.progress().done, 20'000U);
        QCOMPARE(job.progress().total, std::uint64_t(table().size()));
        job.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, running.get());

        QCOMPARE(get(file, folder).sha256, hashOf(table()));
        QCOMPARE(server.requests().last().headers["range"], "bytes=20000-");
    }

    void leavesNothingOnAFullDisk()
    {
        WebServer server;
        server.serve("/file", {{.body = table(), .ranges = true}});
        const Folder folder;
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit small{10'000, before.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const QString message =
            messageFrom([&] { get({.name = "t.csv", .urls = {server.url("/file")}}, folder); });
        setrlimit(RLIMIT_FSIZE, &before);
        VERIFY_CONTAINS(message, "Free some space");
        QCOMPARE(folder.entries(), {});
    }

    void checksCertificates_data()
    {
        QTest::addColumn<int>("days");
        QTest::addColumn<bool>("trusted");
        QTest::addColumn<QString>("message");
        QTest::newRow("good") << 1 << true << "";
        QTest::newRow("self-signed") << 1 << false << "self-signed";
        QTest::newRow("expired") << -1 << true << "certificate has expired";
    }

    void checksCertificates()
    {
        QFETCH(int, days);
        QFETCH(bool, trusted);
        QFETCH(QString, message);
        const QSslConfiguration tls = certified(days, !trusted);
        const Folder authorities;
        qputenv("SSL_CERT_FILE",
                authorities.write("issuer", tls.caCertificates()[0].toPem()).toUtf8());
        const auto restore = qScopeGuard([] { qunsetenv("SSL_CERT_FILE"); });
        WebServer server(tls);
        server.serve("/file", table());
        const Folder folder;
        VERIFY_CONTAINS(
            messageFrom([&] { get({.name = "t.csv", .urls = {server.url("/file")}}, folder); }),
            message);
        QCOMPARE(QFile::exists(folder.filePath("t.csv")), message.isEmpty());
        QCOMPARE(server.requests().size(), message.isEmpty() ? 1 : 0);
    }
};

RIFFLE_TEST(DownloadTest)
#include "download_test.moc"
