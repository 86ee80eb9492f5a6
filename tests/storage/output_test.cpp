#include "storage/disk_space.h"
#include "storage/output_file.h"
#include "storage/reading.h"
#include "storage/spill_file.h"
#include "storage/stream_output.h"

using namespace riffle;
using namespace riffle::test;

class OutputTest : public QObject
{
    Q_OBJECT

    static QByteArray written(const QString &name, const QByteArray &content, std::size_t threads,
                              qsizetype piece)
    {
        const Folder folder;
        Job job(threads);
        StreamOutput out(folder.filePath(name), false, job);
        for (qsizetype at = 0; at < content.size(); at += piece)
            out.write(content.mid(at, piece).toStdString());
        out.commit();
        return contentOf(folder.filePath(name));
    }

private slots:
    void appearsWholeOrNotAtAll()
    {
        const Folder folder;
        OutputFile(folder.filePath("dropped"), false).write("x");
        OutputFile(folder.filePath("named"), false).temporaryPath();
        OutputFile file(folder.filePath("kept"), false);
        file.write("abc");
        file.writeAt(0, "X");
        QVERIFY(!QFile::exists(folder.filePath("kept")));
        file.commit();
        QCOMPARE(folder.entries(), {"kept"});
        QCOMPARE(contentOf(folder.filePath("kept")), "Xbc");
    }

    void aLargeFileCanBeWrittenBothWays()
    {
        const Folder folder;
        const QByteArray piece = numberLines(700'001);
        OutputFile file(folder.filePath("large"), false);
        for (int i = 0; i < 28; ++i)
            file.write(piece.toStdString());
        file.writeAt(file.size() - 1, "X");
        file.write("end");
        file.commit();
        QVERIFY(contentOf(folder.filePath("large")) == piece.repeated(28).chopped(1) + "Xend");
    }

    void replacesOnlyWhenTold()
    {
        const Folder folder;
        OutputFile late(folder.filePath("file"), false);
        const QString path = folder.write("file", "old");
        VERIFY_CONTAINS(messageFrom([&] { late.commit(); }), "already exists");
        VERIFY_CONTAINS(messageFrom([&] { OutputFile(path, false).commit(); }), "already exists");
        QCOMPARE(contentOf(path), "old");

        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
        QFile::link(path, folder.filePath("link"));
        OutputFile file(folder.filePath("link"), true);
        file.write("new");
        file.commit();
        QCOMPARE(contentOf(path), "new");
        QVERIFY(!QFile::permissions(path).testFlag(QFile::ReadOther));
        QVERIFY(
            errorFrom([&] { requireNotAnInput(folder.filePath("link"), {path}); })->isWrongCall());
    }

    void reportsAFullDisk()
    {
        VERIFY_CONTAINS(messageFrom([] { OutputFile("/dev/full", false).write("x"); }),
                        "Free some space");
        const Folder folder;
        requireFreeSpace(folder.filePath("not/yet/there"), 1);
        VERIFY_CONTAINS(messageFrom([&] { requireFreeSpace(folder.path(), UINT64_MAX / 2); }),
                        "is free");
    }

    void compressesToTheSameBytesWhateverTheThreadsAndWrites()
    {
        const QByteArray content = numberLines(4'500'000);
        QCOMPARE(written("t.csv", content, 1, 50'000), content);
        for (const auto &[name, program] : {std::pair{"t.gz", "gzip"}, {"t.zst", "zstd"}}) {
            const QByteArray packed = written(name, content, 1, 3'000'000);
            QVERIFY(packed.size() < content.size() / 2);
            QCOMPARE(written(name, content, 3, 777), packed);
            QCOMPARE(outputOf({program, "-d"}, packed), content);
            QCOMPARE(outputOf({program, "-d"}, written(name, packed, 2, 99'999)), packed);
            QCOMPARE(outputOf({program, "-d"}, written(name, "", 1, 1)), "");
        }
        QVERIFY(errorFrom([] { written("t.xz", "", 1, 1); })->isWrongCall());
    }

    void aSpillFileGivesBackWhatItGot()
    {
        SpillFile spill;
        spill.append("first");
        std::string second(6, ' ');
        spill.readAt(spill.append("second"), second);
        QCOMPARE(second, "second");
    }
};

RIFFLE_TEST(OutputTest)
#include "output_test.moc"
