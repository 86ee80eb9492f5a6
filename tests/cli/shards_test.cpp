#include "cli/program.h"
#include "support/python.h"
#include "support/suite.h"

#include <QCryptographicHash>
#include <QDir>

namespace riffle::test {

class ShardsTest : public QObject
{
    Q_OBJECT

    std::optional<Program> m_cli;

    QStringList filesIn(const QString &folder) const
    {
        return QDir(m_cli->folder.filePath(folder))
            .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Name);
    }
    QJsonArray rowsIn(const QString &source) const
    {
        return m_cli->run({"rows", source, "--count", "9999", "--json"}).array();
    }

private slots:
    void init()
    {
        QByteArray text = "x,kind\n";
        for (int row = 0; row < 250; ++row)
            text += QByteArray::number(row * 1.5) + (row < 120 ? ",low\n" : ",high\n");
        m_cli.emplace().folder.write("t.csv", text);
    }

    void partsHoldTheShuffledTable_data()
    {
        QTest::addColumn<QString>("ending");
        for (const char *ending : {".csv", ".csv.gz", ".arff", ".avro", ".sqlite"})
            QTest::newRow(ending) << ending;
    }

    void partsHoldTheShuffledTable()
    {
        QFETCH(QString, ending);
        const QString out = "parts" + ending;
        VERIFY_SUCCESS(m_cli->run({"shuffle", "t.csv", "-o", "whole.csv", "--seed", "3"}));
        VERIFY_SUCCESS(
            m_cli->run({"shuffle", "t.csv", "-o", out, "--seed", "3", "--shard-rows", "100"}));
        QCOMPARE(filesIn(out), QStringList({"_manifest.json", "part-00000" + ending,
                                            "part-00001" + ending, "part-00002" + ending}));
        QCOMPARE(rowsIn(out).size(), 250);
        QCOMPARE(rowsIn(out), rowsIn("whole.csv"));

        const QJsonValue last =
            QJsonDocument::fromJson(m_cli->read(out + "/_manifest.json"))["parts"][2];
        QCOMPARE(last["rows"].toInt(), 50);
        QCOMPARE(last["sha256"].toString().toLatin1(),
                 QCryptographicHash::hash(m_cli->read(out + u'/' + last["file"].toString()),
                                          QCryptographicHash::Sha256)
                     .toHex());
    }

    void partsAgreeOnLabels()
    {
        VERIFY_SUCCESS(
            m_cli->run({"convert", "t.csv", "-o", "parts", "--to", "arff", "--shard-rows", "100"}));
        VERIFY_CONTAINS(m_cli->read("parts/part-00000.arff"), "{high,low}");
    }

    void cutsBySize()
    {
        VERIFY_SUCCESS(m_cli->run(
            {"convert", "t.csv", "-o", "parts.csv", "--shard-size", "1000", "--no-out-header"}));
        const qsizetype size = m_cli->read("parts.csv/part-00000.csv").size();
        QVERIFY2(size > 980 && size <= 1000, QByteArray::number(size));
    }

    void replacesOnlyItsOwnParts()
    {
        VERIFY_SUCCESS(m_cli->run({"convert", "t.csv", "-o", "p.csv", "--shard-rows", "100"}));
        m_cli->folder.write("p.csv/README", "Mine.");
        QCOMPARE(m_cli->run({"convert", "t.csv", "-o", "p.csv", "--shard-rows", "200"}).code, 1);
        QCOMPARE(m_cli
                     ->run({"convert", "p.csv/part-00002.csv", "-o", "p.csv", "--shard-rows", "200",
                            "--force"})
                     .code,
                 2);
        VERIFY_SUCCESS(
            m_cli->run({"convert", "t.csv", "-o", "p.csv", "--shard-rows", "200", "--force"}));
        QCOMPARE(filesIn("p.csv"),
                 QStringList({"README", "_manifest.json", "part-00000.csv", "part-00001.csv"}));
    }

    void manyPartsShareTheirSpelling()
    {
        m_cli->folder.write(
            "dates.csv",
            "day,x,odd\n13/02/2024,\"1,5\",-\n"
                + QByteArray("01/02/2024,\"1,234\",1\n01/02/2024,2,1\n01/02/2024,2,-\n")
                      .repeated(30));
        VERIFY_SUCCESS(m_cli->run({"convert", "dates.csv", "-o", "p.csv", "--shard-rows", "3"}));
        QCOMPARE(rowsIn("p.csv").at(88), jsonArray("['2024-02-01', 1.234, '1']"));
    }

    void partsOfBareTextReopen()
    {
        m_cli->folder.write("bare.csv", "Ann,Paris\nBob,Paris\nCy,Oslo\nDi,Rome\n");
        VERIFY_SUCCESS(m_cli->run({"convert", "bare.csv", "-o", "p.csv", "--shard-rows", "2"}));
        QCOMPARE(rowsIn("p.csv"), rowsIn("bare.csv"));
    }

    void noticesALostPart()
    {
        VERIFY_SUCCESS(m_cli->run({"convert", "t.csv", "-o", "p.csv", "--shard-rows", "100"}));
        QVERIFY(QFile::remove(m_cli->folder.filePath("p.csv/part-00001.csv")));
        VERIFY_CONTAINS(m_cli->run({"info", "p.csv"}).err, "part-00001.csv: This part is listed");
    }

    void readsSparksFolders()
    {
        m_cli->folder.write("spark/_SUCCESS", "");
        m_cli->folder.write("spark/town=A%2FB/part-00000-c000.csv", "n\n1\n");
        m_cli->folder.write("spark/town=A%2FB/.part-00000-c000.csv.crc", "crc");
        m_cli->folder.write("spark/town=__HIVE_DEFAULT_PARTITION__/part-00000-c000.csv", "n\n2\n");
        const QJsonArray rows = rowsIn("spark");
        QCOMPARE(rows.size(), 2);
        QVERIFY(rows.contains(jsonArray("[1, 'A/B']")) && rows.contains(jsonArray("[2, null]")));
    }

    void cutsTrainingData_data()
    {
        QTest::addColumn<QString>("out");
        QTest::newRow("NumPy") << "out";
        QTest::newRow("HDF5") << "out.h5";
    }

    void cutsTrainingData()
    {
        QFETCH(QString, out);
        VERIFY_SUCCESS(
            m_cli->run({"prepare", "t.csv", "--label", "kind", "-o", out, "--shard-rows", "150"}));
        QCOMPARE(
            runPython(
                m_cli->folder.filePath(out),
                "from load import shards\n"
                "print([(len(x), len(y)) for part in ('train', 'test') for x, y in shards(part)])"),
            "[(150, 150), (50, 50), (50, 50)]");
    }
};

RIFFLE_TEST(ShardsTest)

} // namespace riffle::test

#include "shards_test.moc"
