#include "storage/compression/inflate.h"
#include "storage/reading.h"

#include <QRandomGenerator>

using namespace riffle;
using namespace riffle::test;

class CompressionTest : public QObject
{
    Q_OBJECT

    Folder m_folder;
    const QByteArray m_content = numberLines(1'300'000);

    QByteArray unpacked(const QByteArray &bytes)
    {
        return bytesOf(*opened(m_folder.write("file", bytes)));
    }

private slots:
    void readsEachCodecByContent_data()
    {
        QTest::addColumn<QString>("program");
        for (const char *program : {"gzip", "zstd", "bzip2", "xz"})
            QTest::newRow(program) << program;
    }
    void readsEachCodecByContent()
    {
        QFETCH(QString, program);
        const auto pack = [&](const QByteArray &bytes) { return outputOf({program, "-1"}, bytes); };
        const QByteArray packed = pack(m_content);
        const auto input = opened(m_folder.write("misnamed.csv", packed));
        QCOMPARE(bytesOf(*input, 1'200'000), m_content.mid(1'200'000));
        QCOMPARE(bytesOf(*input), m_content);
        QCOMPARE(input->size(), m_content.size());

        QCOMPARE(unpacked(pack("k,v\n1,a") + pack("b\n2,c\n")), "k,v\n1,ab\n2,c\n");
        QCOMPARE(unpacked(pack("")), "");
        for (const QByteArray &bad : {packed.first(packed.size() / 2), packed.chopped(2),
                                      packed.first(12), withFlippedBit(packed, packed.size() / 2)})
            VERIFY_CONTAINS(messageFrom([&] { unpacked(bad); }), "damaged");
    }

    void readsUnixCompress()
    {
        QCOMPARE(unpacked(outputOf({"compress", "-c"}, m_content)), m_content);
    }

    void gzipMayHaveANameAndPaddingButNoJunk()
    {
        const QByteArray named = outputOf({"gzip", "-c", m_folder.write("name.csv", "a\n1\n")});
        QCOMPARE(unpacked(named + QByteArray(9000, '\0')), "a\n1\n");
        VERIFY_CONTAINS(messageFrom([&] { unpacked(named + "2\n3\n"); }), "not gzip data");
        VERIFY_CONTAINS(messageFrom([&] { unpacked(withFlippedBit(named, named.size() - 6)); }),
                        "checksum");
    }

    void textThatLooksLikeAMarkIsText()
    {
        QCOMPARE(unpacked("BZh9,other\n1,2\n"), "BZh9,other\n1,2\n");
    }

    void aJumpStartsAtARestartPoint()
    {
        const QByteArray content =
            m_content.repeated(int(2 * restartSpacing) / int(m_content.size()) + 2);
        QFile file(m_folder.write("long.gz",
                                  gzipped(m_content).repeated(content.size() / m_content.size())));
        const auto input = opened(file.fileName());
        QVERIFY(bytesOf(*input) == content);

        // With its first part destroyed unnoticed, the file can only be read from a restart point.
        QVERIFY(file.open(QFile::ReadWrite | QFile::Unbuffered));
        const QDateTime modified = file.fileTime(QFile::FileModificationTime);
        file.seek(10'000);
        file.write(QByteArray(100'000, 'x'));
        file.setFileTime(modified, QFile::FileModificationTime);
        QRandomGenerator random(2);
        Job job;
        for (int i = 0; i < 6; ++i) {
            const qint64 offset =
                random.bounded(qint64(restartSpacing) + 300'000, qint64(content.size()));
            QCOMPARE(nextBytes(*input->open(job, std::uint64_t(offset)), 5000),
                     content.mid(offset, 5000));
        }
        QVERIFY(bytesOf(*input, 2 * restartSpacing) == content.mid(2 * restartSpacing));
    }

    void refusesEndlessLayers()
    {
        QByteArray bytes = "a\n";
        for (int layer = 0; layer < 8; ++layer)
            bytes = gzipped(bytes);
        QCOMPARE(unpacked(bytes), "a\n");
        VERIFY_CONTAINS(messageFrom([&] { unpacked(gzipped(bytes)); }), "more than 8 deep");
    }
};

RIFFLE_TEST(CompressionTest)
#include "compression_test.moc"
