#include "storage/archive.h"
#include "storage/reading.h"

#include <QtEndian>

#include <zlib.h>

using namespace riffle;
using namespace riffle::test;

class ArchiveTest : public QObject
{
    Q_OBJECT

    Folder m_folder;
    Job m_job;
    const QByteArray m_table = numberLines(700'000) + QByteArray(70'000, '0') + numberLines(60'000);
    const Files m_files{{"a.txt", "small"}, {"data/größe.csv", m_table}, {"empty", ""}};

    std::shared_ptr<Archive> archiveOf(const QByteArray &bytes)
    {
        static int count = 0;
        return Archive::open(opened(m_folder.write(QString::number(++count), bytes)), m_job);
    }

    QStringList pathsIn(const QByteArray &bytes)
    {
        QStringList paths;
        for (const Member &member : archiveOf(bytes)->members(m_job))
            paths << member.path;
        return paths;
    }

    QByteArray packedBy(const QStringList &command, const QString &name = "out.zip")
    {
        const Folder folder;
        for (const auto &[path, content] : m_files)
            folder.write(path, content);
        outputOf(command + QStringList{name, "a.txt", "data", "empty"}, {}, folder.path());
        return contentOf(folder.filePath(name));
    }

    /// No free program writes RAR, so this is version 5's form for stored files.
    QByteArray storedRar()
    {
        const auto number = [](quint64 value) {
            QByteArray bytes;
            for (; value > 127; value >>= 7U)
                bytes += char(value | 128U);
            return bytes + char(value);
        };
        const auto sum = [](const QByteArray &bytes) {
            QByteArray field(4, '\0');
            const auto *data = reinterpret_cast<const Bytef *>(bytes.constData());
            qToLittleEndian(quint32(crc32(0, data, uInt(bytes.size()))), field.data());
            return field;
        };
        const auto block = [&](const QByteArray &fields) {
            return sum(number(fields.size()) + fields) + number(fields.size()) + fields;
        };
        QByteArray rar = QByteArray("Rar!\x1a\7\1\0", 8) + block({"\1\0\0", 3});
        for (const auto &[path, content] : m_files) {
            const QByteArray size = number(content.size());
            rar += block("\2\2" + size + '\4' + size + number(0100644) + sum(content) + '\0' + '\1'
                         + number(path.toUtf8().size()) + path.toUtf8())
                   + content;
        }
        return rar + block({"\5\0\0", 3});
    }

private slots:
    void readsEachKind_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<bool>("hasChecksum");
        for (const char *method : {"STORED", "DEFLATED", "BZIP2", "LZMA"})
            QTest::addRow("zip %s", method) << zipped(m_files, method) << true;
        QTest::newRow("zip64") << packedBy({"zip", "-r", "-fz"}) << true;
        QTest::newRow("Deflate64") << packedBy({"7z", "a", "-mx1", "-mm=Deflate64"}) << true;
        QTest::newRow("tar") << tarred(m_files) << false;
        QTest::newRow("tar.gz") << gzipped(tarred(m_files)) << true;
        QTest::newRow("tar.xz") << outputOf({"xz", "-0"}, tarred(m_files)) << true;
        QTest::newRow("7z") << packedBy({"7z", "a", "-mx1"}, "out.7z") << true;
        QTest::newRow("rar") << storedRar() << false;
    }
    void readsEachKind()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(bool, hasChecksum);
        QStringList paths = pathsIn(bytes);
        paths.sort();
        QCOMPARE(paths, QStringList({"a.txt", "data/größe.csv", "empty"}));
        const auto archive = archiveOf(bytes);
        QCOMPARE(bytesOf(*archive->member("data/größe.csv", m_job), 1000), m_table.mid(1000));
        QVERIFY(!archive->member("absent", m_job));

        const Folder out;
        QCOMPARE(archive->extract({}, out.path(), false, m_job).size(), 3);
        for (const auto &[path, content] : m_files)
            QCOMPARE(contentOf(out.filePath(path)), content);

        QByteArrayList damaged{bytes.first(bytes.size() / 2)};
        if (hasChecksum)
            damaged << withFlippedBit(bytes, bytes.size() / 2);
        for (const QByteArray &bad : damaged) {
            const Folder empty;
            VERIFY_CONTAINS(messageFrom([&] {
                                archiveOf(bad)->extract({}, empty.filePath("new"), false, m_job);
                            }),
                            "damaged");
            QCOMPARE(empty.entries(), {});
        }
    }

    void textIsNoArchive()
    {
        QVERIFY(!archiveOf(QByteArray(256, 'x') + "mustard\n" + m_table));
        QVERIFY(!archiveOf(QByteArray(4096, '\0')));
    }

    void leavesOutDecoysAndTellsRepeatsApart()
    {
        QCOMPARE(pathsIn(zipped({{"d/", ""},
                                 {"t.csv", "1"},
                                 {"__MACOSX/._t.csv", "x"},
                                 {"d/.DS_Store", "x"},
                                 {"t.csv", "2"}})),
                 QStringList({"t.csv", "t (2).csv"}));
    }

    void ignoresWhatFollowsAZip()
    {
        QCOMPARE(pathsIn(zipped({{"t.csv", "1"}}) + m_table), {"t.csv"});
    }

    void opensArchivesInArchivesUpToTheLimit()
    {
        QByteArray bytes = zipped({{"t.csv.gz", gzipped("a\n1\n")}, {"t.names", "about"}});
        QString folder;
        for (int depth = 1; depth < deepestNesting; ++depth) {
            bytes =
                depth % 2 == 0 ? zipped({{"inner", bytes}}) : gzipped(tarred({{"inner", bytes}}));
            folder += "inner/";
        }
        QCOMPARE(pathsIn(bytes), QStringList({folder + "t.csv.gz", folder + "t.names"}));
        const auto table = archiveOf(bytes)->member(folder + "t.csv.gz", m_job);
        QCOMPARE(table->fileName(), "t.csv");
        QCOMPARE(bytesOf(*table), "a\n1\n");
        QCOMPARE(bytesOf(*table->sibling(m_job, "t.names")), "about");
        VERIFY_CONTAINS(messageFrom([&] {
                            pathsIn(zipped({{"inner", bytes}}));
                        }),
                        "more than 8 deep");
    }

    void saysWhenAPasswordIsNeeded()
    {
        for (const QString name : {"out.zip", "out.7z"}) {
            const QByteArray bytes = packedBy({"7z", "a", "-mx1", "-psecret"}, name);
            VERIFY_CONTAINS(
                messageFrom([&] { bytesOf(*archiveOf(bytes)->member("a.txt", m_job)); }),
                "password");
        }
    }

    void extractsOnlyUnderTheFolder()
    {
        const Folder place;
        const Files files{{"../up", "1"}, {place.filePath("absolute"), "2"}, {"a\\..\\..\\b", "3"}};
        for (const QByteArray &bytes : {zipped(files), tarred(files)}) {
            const QString out = place.filePath("out");
            QCOMPARE(archiveOf(bytes)->extract({}, out, true, m_job),
                     QStringList({out + "/up", out + place.filePath("absolute"), out + "/a/b"}));
            QCOMPARE(QDir(place.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                     {"out"});
        }
    }

    void extractsNothingThroughALinkOrOverAFile()
    {
        const Folder out;
        const Folder elsewhere;
        QFile::link(elsewhere.path(), out.filePath("data"));
        const auto archive = archiveOf(zipped(m_files));
        VERIFY_CONTAINS(messageFrom([&] { archive->extract({"data"}, out.path(), true, m_job); }),
                        "in the way");
        QCOMPARE(elsewhere.entries(), {});

        const QString mine = out.write("a.txt", "mine");
        VERIFY_CONTAINS(messageFrom([&] {
                            archive->extract({"empty", "a.txt"}, out.path(), false, m_job);
                        }),
                        "already exists");
        QCOMPARE(contentOf(mine), "mine");
        QVERIFY(!QFile::exists(out.filePath("empty")));
    }
};

RIFFLE_TEST(ArchiveTest)
#include "archive_test.moc"
