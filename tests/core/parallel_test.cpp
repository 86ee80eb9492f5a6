#include "core/parallel.h"
#include "support/files.h"
#include "support/suite.h"

#include <numeric>

using namespace riffle;

class ParallelTest : public QObject
{
    Q_OBJECT

private slots:
    void commitsRunInOrder()
    {
        Job job(7);
        std::vector<std::uint64_t> seen;
        Workers(job, 0).run([&](std::uint64_t index, std::size_t) -> std::optional<Commit> {
            if (index >= 5000)
                return std::nullopt;
            return [&seen, index] { seen.push_back(index); };
        });
        std::vector<std::uint64_t> expected(5000);
        std::iota(expected.begin(), expected.end(), 0);
        QCOMPARE(seen, expected);
    }

    void earliestFailureWinsAndReleasesTheRelay()
    {
        Job job(5);
        Relay relay;
        int committed = 0;
        const auto task = [&](std::uint64_t index, std::size_t) -> std::optional<Commit> {
            Relay::Turn turn(relay, index);
            if (index == 40 || index == 42)
                throw Error({}, QString::number(index));
            if (!turn.wait())
                return std::nullopt;
            turn.pass();
            return [&committed] { ++committed; };
        };
        QCOMPARE(test::messageFrom([&] { Workers(job, 0).run(task); }), "40");
        QCOMPARE(committed, 40);
    }

    void cancellingEndsAPausedRun()
    {
        Job job(3);
        const auto task = [&](std::uint64_t index, std::size_t) -> std::optional<Commit> {
            if (index == 10) {
                job.setPaused(true);
                job.cancel();
            }
            return Commit();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, Workers(job, 0).run(task));
    }

    void threadsDropToFitTheBudget()
    {
        setResources({.memory = 64 * MiB});
        Job job(16);
        {
            const Workers first(job, 20 * MiB);
            QCOMPARE(first.count(), 3U);
            QCOMPARE(Workers(job, 20 * MiB).count(), 1U);
        }
        QCOMPARE(Reservation::available(), 64 * MiB);
        setResources({});
    }
};

RIFFLE_TEST(ParallelTest)
#include "parallel_test.moc"
