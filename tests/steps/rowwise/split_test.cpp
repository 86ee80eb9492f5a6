#include "steps/derive/stored_copy.h"
#include "steps/fit/training_numbers.h"
#include "steps/fit/value_counts.h"
#include "steps/rowwise/applied.h"
#include "steps/spill/row_hash.h"
#include "support/suite.h"

#include <QScopeGuard>

using namespace riffle;
using namespace riffle::test;

namespace {

double noise(std::uint64_t row)
{
    return row % 3 == 0 ? 0 : double(std::int64_t(mixBits(row))) / 1e15;
}

/// Of every ten rows, one is of class "rare", three of "some" and six of "most".
std::shared_ptr<Source> classedRows(std::uint64_t rows, std::size_t batchRows = 1000)
{
    const Schema schema{{{"id", Type::Integer},
                         {"class", Type::Text},
                         {"group", Type::Integer},
                         {"noise", Type::Real}}};
    const auto make = [](std::uint64_t row, StoredBatch &batch) {
        batch.column(0).appendInteger(std::int64_t(row));
        batch.column(1).appendText(row % 10 == 0 ? "rare" : row % 10 < 4 ? "some" : "most");
        batch.column(2).appendInteger(-std::int64_t(row % 50));
        batch.column(3).appendReal(noise(row));
    };
    return std::make_shared<MadeSource>(schema, rows, make, batchRows);
}

using Tally = QMap<QString, int>;

/// How often the cells of those columns occur together.
Tally tally(const Applied &applied, const QList<int> &columns)
{
    Tally counts;
    for (const QStringList &row : rowsOf(*applied.table)) {
        QStringList key;
        for (const int column : columns)
            key << row[column];
        ++counts[key.join(u' ')];
    }
    return counts;
}

auto tinyBudget()
{
    const Resources before = resources();
    setResources({.memory = 1 * MiB, .spillFolder = before.spillFolder});
    return qScopeGuard([before] { setResources(before); });
}

} // namespace

class SplitTest : public QObject
{
    Q_OBJECT

private slots:
    void hasExactSizesAtAnyBatchSize()
    {
        for (const int rows : {2, 7, 100, 7001}) {
            Applied small(classedRows(rows, 13));
            const int test = std::max(1, qRound(rows * 0.2));
            QCOMPARE(tally(small.then("split"), {4}),
                     Tally({{"train", rows - test}, {"test", test}}));
            QCOMPARE(small.text(), Applied(classedRows(rows)).then("split").text());
        }
    }

    void givesEveryRowTheSameChance()
    {
        std::array<int, 10> tested{};
        for (int seed = 0; seed < 500; ++seed) {
            Applied applied(classedRows(10));
            applied.seed = seed;
            for (const QStringList &row : rowsOf(*applied.then("split").table, Cells::Values, 1))
                tested[row[0].toInt()] += row[4] == "test";
        }
        QVERIFY(std::ranges::min(tested) > 65 && std::ranges::max(tested) < 135);
    }

    void stratifies()
    {
        Applied applied(classedRows(1000));
        applied.then("split",
                     "{'method':'stratified','column':'class','train':70,'validation':10}");
        QCOMPARE(tally(applied, {1, 4}).values(), QList({120, 420, 60, 20, 70, 10, 60, 210, 30}));
        QCOMPARE(Applied("c\nlone\nb\nb\nb\n")
                     .then("split", "{'method':'stratified','column':'c','train':1,'test':9}")
                     .text()
                     .count("train"),
                 2);
    }

    void keepsGroupsTogether()
    {
        Applied applied(classedRows(1000));
        applied.then("split", "{'method':'group','column':'group'}");
        QCOMPARE(tally(applied, {2, 4}).size(), 50);
        QCOMPARE(tally(applied, {4})["test"], 200);
    }

    void testsOnTheLatestRows()
    {
        const QByteArray days = "d\n2024-05-01\n1960-01-01\n2024-01-01\n2023-01-01\n";
        const auto parts = [&](const QByteArray &settings) {
            return Applied(days).then("split", settings).then("drop", "{'columns':['d']}").text();
        };
        QCOMPARE(parts("{'method':'time','column':'d','train':2,'validation':1,'test':1}"),
                 "test;train;val;train");
        QCOMPARE(parts("{'method':'position','train':3,'test':1}"), "train;train;train;test");
    }

    void dealsEvenFoldsToTrainingRows()
    {
        Applied applied(classedRows(125));
        applied.then("split").then("folds", "{'method':'stratified','column':'class'}");
        QCOMPARE(tally(applied, {5}).values(), QList({20, 20, 20, 20, 20, 25}));
        QCOMPARE(tally(applied, {4, 5})["test " + none], 25);
    }

    void samples()
    {
        const auto classes = [](const char *kind, const char *settings) {
            return tally(Applied(classedRows(1000)).then(kind, settings), {1}).values();
        };
        QCOMPARE(classes("sample", "{'rows':50,'stratify':'class'}"), QList({30, 5, 15}));
        QCOMPARE(classes("sample", "{'rows':5000}"), QList({600, 100, 300}));
        QCOMPARE(classes("balance", "{'column':'class'}"), QList({100, 100, 100}));

        Applied split(classedRows(1000));
        split.then("split")
            .then("sample", "{'size':'percent','percent':10}")
            .then("first", "{'rows':7}");
        QCOMPARE(tally(split, {4}), Tally({{"train", 7}, {"test", 200}}));
    }

    void findsAnyRowAfterAFilter()
    {
        Applied applied(classedRows(5000, 7));
        applied.then("filter", "{'column':'class','value':'rare'}");
        QCOMPARE(applied.table->rowCount(), 500);
        Job job;
        for (const std::uint64_t first : {0, 1, 257, 498}) {
            const auto rows = fetchRows(*applied.table, job, first, 2, Cells::Values);
            QCOMPARE(rows->rows(), 2);
            QCOMPARE(rows->column(0).integers[1], 10 * first + 10);
        }
    }

    void fitsExactlyPastItsBudget()
    {
        constexpr std::uint64_t rows = 300'001;
        const auto restore = tinyBudget();
        Job job;
        const auto table = storedCopy(classedRows(rows), job);
        std::vector<double> sorted;
        for (std::uint64_t row = 0; row < rows; ++row)
            sorted.push_back(noise(row));
        std::ranges::sort(sorted);
        const auto quantiles = trainingQuantiles(*table, {{3}, {2}}, {0.25, 0.5, 0.9}, job);
        QCOMPARE(quantiles[0][0], std::vector({sorted[75'000], 0.0, sorted[270'000]}));
        QCOMPARE(quantiles[1][0][0], -37);

        const auto counts = countValues(*table, {3, 1}, 1, job);
        QCOMPARE(counts[0].distinct, 200'001);
        QCOMPARE(counts[0].commonest.front().count, 100'001);
        QCOMPARE(counts[1].commonest.front().text, "most");
    }
};

RIFFLE_TEST(SplitTest)
#include "split_test.moc"
