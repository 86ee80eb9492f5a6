#include "core/resources.h"
#include "storage/decoded_input.h"
#include "storage/inputs/spool.h"
#include "storage/local_file.h"
#include "storage/reading.h"

#include <QStringEncoder>

#include <future>
#include <sys/stat.h>

using namespace riffle;
using namespace riffle::test;

class InputTest : public QObject
{
    Q_OBJECT

    Folder m_folder;
    Job m_job;

    QByteArray decoded(const QByteArray &bytes, const QString &encoding)
    {
        return bytesOf(*asUtf8(opened(m_folder.write("text", bytes)), encoding, m_job));
    }

    /// Gives its text a thousand bytes at a time.
    struct PieceDecoder : Decoder
    {
        std::string_view text;
        std::optional<std::size_t> decode(std::span<char> out, Job &) override
        {
            const std::size_t count =
                text.copy(out.data(), std::min<std::size_t>(out.size(), 1000));
            text.remove_prefix(count);
            return count;
        }
    };

private slots:
    void readsAPlainFileFromAnyOffset()
    {
        const auto input = opened(m_folder.write("t.csv", "k,v\n1,a\n"));
        QVERIFY(input->isRandomAccess());
        QCOMPARE(bytesOf(*input, 4), "1,a\n");
        QCOMPARE(bytesOf(*input, 99), "");
        VERIFY_CONTAINS(messageFrom([&] { opened(m_folder.filePath("absent")); }),
                        "Check the name");
    }

    void aFileThatShrinksIsAnError()
    {
        const QString path = m_folder.write("t.csv", "k,v\n1,a\n");
        const auto input = opened(path);
        QFile::resize(path, 3);
        VERIFY_CONTAINS(messageFrom([&] { bytesOf(*input); }), "became shorter");
    }

    void aFileMayGrowButNotBeRewritten_data()
    {
        QTest::addColumn<QString>("change");
        QTest::addColumn<bool>("isHarmless");
        QTest::newRow("added to") << "echo 1,2 >> t.csv" << true;
        QTest::newRow("renamed") << "mv t.csv u.csv" << true;
        QTest::newRow("deleted") << "rm t.csv" << true;
        QTest::newRow("made private") << "chmod 600 t.csv" << true;
        QTest::newRow("replaced by name") << "echo 1 > u.csv; mv u.csv t.csv" << true;
        QTest::newRow("written anew") << "seq 99999 > t.csv" << false;
        QTest::newRow("one byte changed")
            << "printf x | dd of=t.csv bs=1 seek=9000 conv=notrunc" << false;
    }
    void aFileMayGrowButNotBeRewritten()
    {
        QFETCH(QString, change);
        QFETCH(bool, isHarmless);
        const Folder folder;
        const QByteArray content = numberLines(20'000);
        const QString path = folder.write("t.csv", content);
        outputOf({"touch", "-d", "2020-01-01", path});
        const auto input = opened(path);
        // The system's clock for files moves in ticks.
        outputOf({"sh", "-c", "sleep 0.02; " + change}, {}, folder.path());
        if (isHarmless)
            QCOMPARE(bytesOf(*input), content);
        else
            VERIFY_CONTAINS(messageFrom([&] { bytesOf(*input); }), "was changed");
    }

    void aReplacedFileOfEqualSizeAndTimeHasANewFingerprint()
    {
        const QString path = m_folder.write("same.csv", "a\n1\n");
        const QByteArray before = opened(path)->fingerprint();
        QCOMPARE(opened(path)->fingerprint(), before);
        const QString other = m_folder.write("other.csv", "a\n2\n");
        outputOf({"touch", "-r", path, other});
        outputOf({"cp", "-p", other, path});
        QVERIFY(opened(path)->fingerprint() != before);
    }

    void findsASiblingUnderItsCompressionEnding()
    {
        m_folder.write("x.names.gz", gzipped("names"));
        const auto input = opened(m_folder.write("x.data", "1\n"));
        QCOMPARE(bytesOf(*input->sibling(m_job, "x.names")), "names");
        QVERIFY(!input->sibling(m_job, "x.test"));
    }

    void aPipeCanBeReadAgain()
    {
        const QString path = m_folder.filePath("pipe");
        QCOMPARE(mkfifo(qPrintable(path), 0600), 0);
        const QByteArray content = numberLines(3'000'000);
        const auto feeding =
            std::async([&] { File::openToWrite(path).write(content.toStdString()); });
        const auto input = opened(path);
        QCOMPARE(bytesOf(*input, 2'000'000), content.mid(2'000'000));
        QCOMPARE(bytesOf(*opened(path)), content);
        QVERIFY(input->fingerprint().isEmpty());
    }

    void followsAGrowingFileUntilCancelled()
    {
        QFile file(m_folder.write("log.csv", "a\n"));
        Job job;
        const auto stream = opened(file.fileName(), Reading::Live)->open(job);
        QCOMPARE(nextBytes(*stream, 100), "a\n");
        auto waiting = std::async([&] { return nextBytes(*stream, 100); });
        QVERIFY(file.open(QFile::Append | QFile::Unbuffered));
        file.write("1\n");
        QCOMPARE(waiting.get(), "1\n");
        job.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, nextBytes(*stream, 100));
    }

    void decodesOnceWithinTheLimitAndAfreshPastIt()
    {
        const std::string content = numberLines(3'000'000).toStdString();
        for (const std::uint64_t limit : {2 * MiB, 4 * MiB}) {
            int decoders = 0;
            const auto make = [&] {
                ++decoders;
                auto decoder = std::make_unique<PieceDecoder>();
                decoder->text = content;
                return decoder;
            };
            const auto input = spooledInput(make, {"made"}, {.limit = limit});
            for (const std::size_t offset : {2'500'000, 0, 1'500'000})
                QVERIFY(bytesOf(*input, offset).toStdString() == content.substr(offset));
            QCOMPARE(decoders, limit > content.size() ? 1 : 4);
        }
    }

    void decodesText()
    {
        const QString text = QStringLiteral("größe,😀\n").repeated(20'000);
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE,
                                    QStringConverter::Utf16BE, QStringConverter::Utf32LE}) {
            QStringEncoder encoder(encoding, QStringConverter::Flag::WriteBom);
            QCOMPARE(decoded(encoder(text), {}), text.toUtf8());
        }
        QCOMPARE(decoded("5 \x80 \xB0", "windows-1252"), "5 € °");
        QCOMPARE(decoded("\x93\xFA\x96\x7B", "Shift_JIS"), "日本");
    }

    void refusesTextThatDoesNotDecode()
    {
        QVERIFY(errorFrom([&] { decoded("a", "klingon"); })->isWrongCall());
        VERIFY_CONTAINS(messageFrom([&] { decoded("a\nb\n\x93", "Shift_JIS"); }), "line 3");
        VERIFY_CONTAINS(messageFrom([&] {
                            decoded({"\xFF\xFE\x61\0b", 5}, {});
                        }),
                        "not valid UTF-16");
    }

    void aLocalFileIsACopyOnlyWhenItMustBe()
    {
        const QString plain = m_folder.write("plain", "content");
        QCOMPARE(LocalFile(*opened(plain), m_job).path(), plain);
        std::optional<LocalFile> copy(std::in_place,
                                      *opened(m_folder.write("c.gz", gzipped("content"))), m_job);
        const QString path = copy->path();
        QCOMPARE(contentOf(path), "content");
        copy.reset();
        QVERIFY(!QFile::exists(path));
    }
};

RIFFLE_TEST(InputTest)
#include "input_test.moc"
