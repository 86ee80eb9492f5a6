#include "cluster/coverage.h"
#include "cluster/scheduler.h"
#include "support/suite.h"

#include <QDate>
#include <QRandomGenerator>

using namespace riffle;

namespace {

/// Files of uneven size that disagree as real ones do. In the first, "score" looks whole until its
/// last row and "city" is empty; the second has no rows; the last lacks "note".
void writeUnevenFiles(const test::Folder &folder)
{
    QRandomGenerator random(5);
    const QList<int> sizes{9000, 0, 13000, 40};
    int id = 0;
    for (int file = 0; file < sizes.size(); ++file) {
        const bool hasNote = file < 3;
        QByteArray text = hasNote ? "id,day,score,city,kind,note\n" : "id,day,score,city,kind\n";
        for (int row = 0; row < sizes[file]; ++row) {
            const bool whole = file == 0 && row + 1 < sizes[file];
            QByteArrayList cells{
                QByteArray::number(id++),
                QDate(2020, 1, 1).addDays(random.bounded(900)).toString(Qt::ISODate).toLatin1(),
                row % 11 == 3
                    ? ""
                    : QByteArray::number(random.bounded(2000.0) - 500, 'f', whole ? 0 : 2),
                file == 0 ? ""
                          : "c" + QByteArray::number(random.bounded(10 * file) * random.bounded(3)),
                QByteArray(1, "aaaaabbc"[random.bounded(8)])};
            if (hasNote)
                cells << "\" said, " + QByteArray::number(random.bounded(50000)) + '"';
            text += cells.join(',') + '\n';
        }
        folder.write(QStringLiteral("data/year=%1/%2.csv").arg(2020 + file / 2).arg(file), text);
    }
}

/// "kind 'key': value; kind", with single quotes for double ones.
QJsonArray stepsFrom(const QByteArray &text)
{
    QJsonArray steps;
    for (const QByteArray &step : text.split(';')) {
        const QByteArray kind = step.trimmed().split(' ').front();
        const QByteArray settings = step.trimmed().mid(kind.size());
        steps << test::jsonArray("[{'kind': '" + kind + "', 'settings': {" + settings + "}}]")
                     .first();
    }
    return steps;
}

const QList<std::pair<const char *, QByteArray>> coveredRecipes{
    {"columns",
     "rename 'column': 'kind', 'name': 'k'; compute 'name': 'z', 'formula': 'score / 3'; "
     "date-parts 'columns': ['day']; retype 'columns': ['id'], 'type': 'real'; "
     "drop 'columns': ['day_month']; trim 'columns': ['note']; "
     "replace 'columns': ['k'], 'values': {'a': 'x'}; "
     "mark-missing 'columns': ['city'], 'values': ['c0']; shuffle"},
    {"sparse", "keep 'columns': ['note', 'kind']; hash 'columns': ['kind'], 'features': 4; "
               "bag-of-words 'columns': ['note'], 'features': 8; "
               "scale 'columns': ['note'], 'method': 'maxabs'; shuffle"},
    {"tensors",
     "replace 'columns': ['kind'], 'values': {'a': '[1, 2]', 'b': '[0.1, 7]', 'c': '[3, null]'}; "
     "tensor 'column': 'kind', 'shape': '2'; fill 'columns': ['kind'], 'with': 'median'; "
     "scale 'columns': ['kind']; shuffle"},
    {"filters renumber rows", "filter 'column': 'score', 'test': 'above', 'value': '100'; "
                              "drop-missing 'columns': ['city']; split; shuffle"},
    {"fitted steps in a row",
     "split 'method': 'stratified', 'column': 'kind', 'validation': 10; "
     "fill 'columns': ['score']; scale 'columns': ['score', 'id']; "
     "fill 'columns': ['city'], 'with': 'most-frequent'; "
     "one-hot 'columns': ['city'], 'most': 5; ordinal 'columns': ['kind']"},
    {"weights", "scale 'columns': ['score'], 'weight': 'id'"},
    {"quantiles after a shuffle", "shuffle; split 'method': 'position'; "
                                  "fill 'columns': ['score'], 'with': 'median'; "
                                  "scale 'columns': ['score'], 'method': 'robust'"},
    {"two shuffles", "shuffle; first 'rows': 9100; shuffle; split"},
    {"groups and times", "split 'method': 'group', 'column': 'note'; "
                         "split 'method': 'time', 'column': 'day', 'validation': 20, 'test': 0"},
    {"more keys than are held", "folds 'folds': 100"},
    {"samples", "split; first 'rows': 15000; sample 'rows': 900, 'stratify': 'city'; "
                "balance 'column': 'kind'"},
    {"no rows left", "filter 'column': 'id', 'test': 'below', 'value': '0'; shuffle; split; "
                     "scale 'columns': ['id']"},
};

bool areClose(const QJsonValue &one, const QJsonValue &other)
{
    return one == other
           || (one.isDouble()
               && std::abs(one.toDouble() - other.toDouble())
                      <= 1e-12 * std::abs(other.toDouble()));
}

} // namespace

class SameRowsTest : public QObject
{
    Q_OBJECT

    test::Scheduler m_cluster;

    void writeRecipe(const QByteArray &steps) const
    {
        const QJsonObject source{{"paths", QJsonArray{"data"}},
                                 {"options", ReadOptions{.sourceColumn = "file"}.toJson()}};
        m_cluster.folder.write("r.json", QJsonDocument(QJsonObject{{"format", "riffle-recipe"},
                                                                   {"version", 1},
                                                                   {"source", source},
                                                                   {"seed", 7},
                                                                   {"steps", stepsFrom(steps)}})
                                             .toJson());
    }

private slots:
    void initTestCase() { writeUnevenFiles(m_cluster.folder); }
    void init()
    {
        m_cluster.attempts = 1;
        m_cluster.resources = QStringList{"--memory", "1M", "--threads", "1"};
    }

    void bytesEqualOneMachines_data()
    {
        QTest::addColumn<QByteArray>("steps");
        for (const auto &[name, steps] : coveredRecipes)
            QTest::newRow(name) << steps;
    }
    void bytesEqualOneMachines()
    {
        QFETCH(QByteArray, steps);
        writeRecipe(steps);
        const test::Outcome alone =
            m_cluster.run({"run", "r.json", "-o", "one.csv", "--force", "--json"});
        VERIFY_SUCCESS(alone);
        const test::Outcome together = m_cluster.runJob("r.json", {"-o", "many.csv", "--force"});
        VERIFY_SUCCESS(together);
        QVERIFY(m_cluster.joinedParts("many.csv") == m_cluster.read("one.csv"));
        for (const char *key : {"rows_read", "rows_written", "rows_filtered"})
            QCOMPARE(together.object()[key], alone.object()[key]);
    }

    void everyCoveredKindIsComparedAbove()
    {
        QSet<QString> compared;
        for (const auto &[name, steps] : coveredRecipes) {
            for (const QJsonValue step : stepsFrom(steps))
                compared << step["kind"].toString();
        }
        for (const StepKind &kind : stepKinds())
            QVERIFY2(rowEffectOf(kind.name).has_value() == compared.contains(kind.name),
                     qPrintable(kind.name));
    }

    void repeatedTasksChangeNothing()
    {
        writeRecipe("split; scale 'columns': ['score']; shuffle");
        VERIFY_SUCCESS(m_cluster.run({"run", "r.json", "-o", "one.csv", "--force"}));
        m_cluster.attempts = 2;
        VERIFY_SUCCESS(m_cluster.runJob("r.json", {"-o", "twice.csv"}));
        QVERIFY(m_cluster.joinedParts("twice.csv") == m_cluster.read("one.csv"));
        QCOMPARE(QDir(m_cluster.folder.filePath("twice.csv"))
                     .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList({"_manifest.json", "_recipe.json", "part-00000.csv", "part-00001.csv",
                              "part-00002.csv", "part-00003.csv"}));
    }

    void fitAfterAShuffleAgreesToRoundingAndIsSaved()
    {
        writeRecipe("shuffle; split; scale 'columns': ['score']");
        VERIFY_SUCCESS(m_cluster.run(
            {"run", "r.json", "-o", "one.csv", "--force", "--save-recipe", "fitted.json"}));
        VERIFY_SUCCESS(m_cluster.runJob("r.json", {"-o", "many.csv", "--force"}));
        const auto fittedIn = [&](const QString &name) {
            return QJsonDocument::fromJson(m_cluster.read(name))["steps"][2]["fitted"]["score"];
        };
        QVERIFY(fittedIn("fitted.json")["squares"].toDouble() > 0);
        for (const char *key : {"weight", "mean", "squares", "min", "max"})
            QVERIFY2(areClose(fittedIn("many.csv/_recipe.json")[key], fittedIn("fitted.json")[key]),
                     key);

        VERIFY_SUCCESS(m_cluster.run({"run", "many.csv/_recipe.json", "-o", "one.csv", "--force"}));
        QVERIFY(m_cluster.joinedParts("many.csv") == m_cluster.read("one.csv"));
    }

    void statisticsEqualOneMachines()
    {
        writeRecipe("sort 'columns': ['id']");
        const QJsonObject alone =
            m_cluster.run({"stats", "data", "--source-column", "file", "--basic", "--json"})
                .object();
        const QJsonObject together = m_cluster.runJob("r.json", {"--stats"}).object();
        QCOMPARE(together["rows"], 22040);
        QCOMPARE(together["columns"].toArray().size(), 8);
        for (int column = 0; column < 8; ++column) {
            const QJsonObject expected = alone["columns"][column].toObject();
            QCOMPARE(together["columns"][column].toObject().keys(), expected.keys());
            for (const QString &key : expected.keys())
                QVERIFY2(areClose(together["columns"][column][key], expected[key]),
                         qPrintable(key));
        }
    }

    void partsAgreeOnLabels()
    {
        writeRecipe("keep 'columns': ['id', 'city', 'note']");
        VERIFY_SUCCESS(m_cluster.run({"run", "r.json", "-o", "one.arff", "--shard-rows", "99999"}));
        VERIFY_SUCCESS(m_cluster.runJob("r.json", {"-o", "many.arff"}));
        const auto header = [&](const QString &name) {
            const QByteArray text = m_cluster.read(name);
            return text.left(text.indexOf("@data"));
        };
        VERIFY_CONTAINS(header("one.arff/part-00000.arff"), "c0,c1,c10");
        for (const char *part : {"part-00000.arff", "part-00002.arff"})
            QCOMPARE(header(QStringLiteral("many.arff/") + part),
                     header("one.arff/part-00000.arff"));
        QCOMPARE(m_cluster.run({"info", "many.arff", "--json"}).object()["rows"], 22040);
    }
};

RIFFLE_TEST(SameRowsTest)
#include "same_rows_test.moc"
