#include "fuzz/targets/targets.h"
#include "support/files.h"
#include "support/packing.h"
#include "support/suite.h"

using namespace riffle;
using namespace riffle::test;

class ReplayTest : public QObject
{
    Q_OBJECT

    Folder m_seeds;

    static void addRowsFrom(const QDir &folder)
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        for (const fuzz::Target &target : fuzz::targets()) {
            for (const QFileInfo &file :
                 QDir(folder.filePath(target.name)).entryInfoList(QDir::Files))
                QTest::newRow(qPrintable(target.name + u'/' + file.fileName()))
                    << target.name << contentOf(file.filePath());
        }
    }

    static bool acceptsRow()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        return fuzz::accepts(*std::ranges::find(fuzz::targets(), name, &fuzz::Target::name), bytes);
    }

private slots:
    void initTestCase()
    {
        outputOf(
            {"/usr/bin/python3", RIFFLE_FUZZ_DIR "/make_seeds.py", RIFFLE_CLI, m_seeds.path()});
    }

    void everyTargetHasSeeds()
    {
        for (const fuzz::Target &target : fuzz::targets())
            QVERIFY2(m_seeds.entries().contains(target.name), qPrintable(target.name));
    }

    /// A seed that is refused would lead the fuzzer no further than the refusal.
    void seedsAreAccepted_data() { addRowsFrom(m_seeds.path()); }
    void seedsAreAccepted() { QVERIFY(acceptsRow()); }

    void findingsAreReadOrRefused_data()
    {
        addRowsFrom(QStringLiteral(RIFFLE_FUZZ_DIR "/findings"));
    }
    void findingsAreReadOrRefused()
    {
        QCOMPARE(acceptsRow(), !QByteArray(QTest::currentDataTag()).contains("/refused-"));
    }
};

RIFFLE_TEST(ReplayTest)
#include "replay_test.moc"
