#include "steps/order/shuffle.h"

#include "steps/budget.h"
#include "support/files.h"
#include "support/suite.h"
#include "support/tables.h"

#include <fstream>
#include <numeric>

using namespace riffle;

class ShuffleTest : public QObject
{
    Q_OBJECT

    using Ids = std::vector<std::int64_t>;

    struct Seen
    {
        Ids ids;
        std::vector<std::uint64_t> batchStarts;
    };

    /// Some rows are longer than a page.
    static std::shared_ptr<Source> numbered(std::uint64_t rows)
    {
        const auto makeRow = [](std::uint64_t row, StoredBatch &batch) {
            batch.column(0).appendInteger(std::int64_t(row));
            batch.column(1).appendText(std::string(row % 9973 == 5000 ? 300'000 : row % 50, 'x'));
        };
        return std::make_shared<test::MadeSource>(Schema{{{"id", Type::Integer}, {"text"}}}, rows,
                                                  makeRow);
    }

    static Seen scanned(Source &source, std::size_t threads = 1)
    {
        Seen seen;
        Job job(threads);
        source.scan(job, {}, [&](const Batch &batch, std::size_t) -> Commit {
            Column scratch;
            return [&seen, first = batch.firstRow, ids = batch.values(0, scratch).integers] {
                seen.ids.insert(seen.ids.end(), ids.begin(), ids.end());
                seen.batchStarts.push_back(first);
            };
        });
        return seen;
    }

private slots:
    void everyOrderOfFourRowsIsEquallyLikely_data()
    {
        QTest::addColumn<bool>("onDisk");
        QTest::newRow("in memory") << false;
        QTest::newRow("on disk") << true;
    }
    void everyOrderOfFourRowsIsEquallyLikely()
    {
        QFETCH(bool, onDisk);
        const test::Budget budget(onDisk ? 1 : MiB);
        constexpr int expected = 200;
        const std::uint64_t firstSeed = onDisk ? 1'000'000 : 0;
        std::map<Ids, int> counts;
        for (std::uint64_t trial = 0; trial < 24 * expected; ++trial) {
            const auto result = shuffled(numbered(4), {firstSeed + trial});
            ++counts[scanned(*result).ids];
            QCOMPARE(shuffleReportOf(*result)->spilledBytes > 0, onDisk);
        }
        QCOMPARE(counts.size(), 24U);
        double chiSquare = 0;
        for (const auto &[order, count] : counts)
            chiSquare += double(count - expected) * (count - expected) / expected;
        // With 23 degrees of freedom, one in a thousand falls beyond each bound.
        QVERIFY2(chiSquare > 7.53 && chiSquare < 49.73, qPrintable(QString::number(chiSquare)));
    }

    void rowsAreMixedAcrossTheWholeTable()
    {
        const test::Budget budget(MiB);
        const Ids ids = scanned(*shuffled(numbered(50'000), {3}), 2).ids;
        std::array<int, 100> moves{};
        for (std::size_t place = 0; place < ids.size(); ++place)
            ++moves[place / 5000 * 10 + std::size_t(ids[place]) / 5000];
        double chiSquare = 0;
        for (const int count : moves)
            chiSquare += (count - 500.0) * (count - 500.0) / 500;
        // The same bounds for 81 degrees of freedom.
        QVERIFY2(chiSquare > 47.3 && chiSquare < 126.1, qPrintable(QString::number(chiSquare)));
    }

    void budgetAndThreadsChangeNothing()
    {
        constexpr std::size_t rows = 60'000;
        const Seen reference = scanned(*shuffled(numbered(rows), {7}));
        Ids all(rows);
        std::iota(all.begin(), all.end(), 0);
        Ids sorted = reference.ids;
        std::ranges::sort(sorted);
        QVERIFY(sorted == all);
        for (const std::size_t memory : {std::size_t(1), 300 * KiB, 2 * MiB, 5 * MiB, 64 * MiB}) {
            for (const std::size_t threads : {1, 5}) {
                const test::Budget budget(memory);
                const Seen seen = scanned(*shuffled(numbered(rows), {7}), threads);
                QVERIFY(seen.ids == reference.ids);
                QVERIFY(seen.batchStarts == reference.batchStarts);
                QCOMPARE(Reservation::available(), memory);
            }
        }
    }

    void longRowsAmongManyShortOnesStayWithinTheBudget()
    {
#ifdef RIFFLE_SANITIZED
        QSKIP("Sanitizers hold on to freed memory.");
#endif
        const auto makeRow = [](std::uint64_t row, StoredBatch &batch) {
            batch.column(0).appendInteger(std::int64_t(row));
            batch.column(1).appendText(std::string(row % 200 == 199 ? 200'000 : 1, 'x'));
        };
        const auto table = std::make_shared<test::MadeSource>(
            Schema{{{"id", Type::Integer}, {"text"}}}, 150'000, makeRow);
        const auto peak = [] {
            const QByteArray status = test::contentOf("/proc/self/status");
            return KiB * std::stoull(status.mid(status.indexOf("VmHWM:") + 6).toStdString());
        };
        const test::Budget budget(32 * MiB);
        std::ofstream("/proc/self/clear_refs") << 5; // Forgets the peak so far.
        const std::size_t before = peak();
        QCOMPARE(scanned(*shuffled(table, Seed{1}), 2).ids.size(), 150'000U);
        QVERIFY2(peak() < before + 56 * MiB, QByteArray::number(peak() - before));
    }

    void orderOfASeedNeverChanges()
    {
        const auto order = [](Seed seed) { return scanned(*shuffled(numbered(10), seed)).ids; };
        QCOMPARE(order({1}), Ids({7, 4, 9, 6, 8, 3, 1, 0, 5, 2}));
        QVERIFY(order({.value = 1, .step = 1}) != order({1}));
        QVERIFY(order({.value = 1, .epoch = 1}) != order({.value = 1, .step = 1}));
    }

    void anyRangeCanBeReadAgain()
    {
        const test::Budget budget(MiB);
        const auto result = shuffled(numbered(30'000), {2});
        const Ids ids = scanned(*result).ids;
        Job job(2);
        const auto part = fetchRows(*result, job, 29'000, 5000, Cells::Values);
        QVERIFY(std::ranges::equal(part->column(0).integers, std::span(ids).subspan(29'000)));
    }

    void reportSamplesBothOrders()
    {
        const auto result = shuffled(numbered(4999), {2});
        const Ids ids = scanned(*result, 3).ids;
        const ShuffleReport report = shuffleReportOf(*result).value();
        QCOMPARE(report.before.rows, 4999U);
        const auto &positions = report.after.sample.positions();
        // One row of every four, and the last four lack one.
        QVERIFY(positions.size() == 1249 || positions.size() == 1250);
        Job job;
        const auto before = report.before.sample.values(job);
        const auto after = report.after.sample.values(job);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            QCOMPARE(before->column(0).integers[i], std::int64_t(positions[i]));
            QCOMPARE(after->column(0).integers[i], ids[positions[i]]);
        }
        const auto shorter = shuffled(numbered(4998), {2});
        scanned(*shorter);
        QVERIFY(shuffleReportOf(*shorter)->after.checksum != report.after.checksum);
    }

    void tableTooLargeForTheDiskIsRefusedBeforeItIsRead()
    {
        const auto result = shuffled(numbered(std::uint64_t(1) << 55), {});
        VERIFY_CONTAINS(test::messageFrom([&] { scanned(*result); }), "free");
    }

    void cancellingGivesBackTheBudget()
    {
        const test::Budget budget(MiB);
        auto result = shuffled(numbered(30'000), {});
        Job job(2);
        const auto cancel = [&](const Batch &, std::size_t) { return [&] { job.cancel(); }; };
        QVERIFY_THROWS_EXCEPTION(Cancelled, result->scan(job, {}, cancel));
        QVERIFY(!shuffleReportOf(*result));
        result.reset();
        QCOMPARE(Reservation::available(), MiB);
    }
};

RIFFLE_TEST(ShuffleTest)
#include "shuffle_test.moc"
