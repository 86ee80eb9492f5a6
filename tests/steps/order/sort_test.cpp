#include "steps/budget.h"
#include "steps/spill/row_hash.h"
#include "support/suite.h"
#include "support/tables.h"

#include <QJsonArray>

#include <set>

using namespace riffle;

/// Sorting, and removing duplicates.
class SortTest : public QObject
{
    Q_OBJECT

    static constexpr std::uint64_t rows = 20'000;

    /// Few values, so that many rows tie.
    static std::shared_ptr<Source> table()
    {
        const auto makeRow = [](std::uint64_t row, StoredBatch &batch) {
            using namespace std::string_view_literals;
            constexpr std::array reals{-1e300, -2.5, -0.0, 0.0, 1e-300, 10.0, Column::missingReal};
            constexpr std::array texts{""sv,
                                       "a"sv,
                                       "a\0"sv,
                                       "a\1"sv,
                                       "ab"sv,
                                       "a long common start 1"sv,
                                       "a long common start 2"sv,
                                       "é"sv};
            const std::uint64_t bits = mixBits(row);
            batch.column(0).appendInteger(std::int64_t(row));
            batch.column(1).appendReal(reals[bits % reals.size()]);
            batch.column(2).appendText(texts[(bits >> 20) % texts.size()]);
            batch.column(3).appendInteger(std::int64_t(bits >> 40) % 600 - 300);
        };
        const Schema schema{
            {{"id", Type::Integer}, {"x", Type::Real}, {"t"}, {"n", Type::Integer}}};
        return std::make_shared<test::MadeSource>(schema, rows, makeRow);
    }

    static auto valuesOf(const QStringList &row)
    {
        return std::tuple(row[1] == test::none, row[1].toDouble(), row[2], row[3].toInt());
    }

    static test::Rows after(Step step, std::size_t memory)
    {
        const test::Budget budget(memory);
        Job job;
        const auto result = applyStep(step, table(), {.job = job});
        test::Rows all = test::rowsOf(*result, Cells::Values, 3);
        return result->rowCount() == std::uint64_t(all.size()) ? all : test::Rows();
    }

private slots:
    void anyRowIsFoundAfterDuplicatesOfAShortKey()
    {
        const auto table = std::make_shared<test::MadeSource>(
            Schema{{{"key", Type::Integer}, {"row", Type::Integer}}}, 60'000,
            [](std::uint64_t row, StoredBatch &batch) {
                batch.column(0).appendInteger(std::int64_t(row / 3));
                batch.column(1).appendInteger(std::int64_t(row));
            });
        Job job(3);
        Step step{"remove-duplicates", {{"columns", QJsonArray{"key"}}}};
        const auto firsts = applyStep(step, table, {.job = job});
        for (const std::int64_t row : {19'998, 0, 2'730, 2'731, 11'111}) {
            const auto found = fetchRows(*firsts, job, row, 2, Cells::Values);
            QCOMPARE(found->column(1).integers[0], 3 * row);
            QCOMPARE(found->column(1).integers[1], 3 * row + 3);
        }
        QCOMPARE(firsts->rowCount(), 20'000U);
    }
    void initTestCase_data()
    {
        QTest::addColumn<int>("memory");
        QTest::newRow("on disk") << 1000;
        QTest::newRow("in memory") << 64'000'000;
    }

    void sortsBySeveralColumnsAndKeepsTiesInOrder()
    {
        QFETCH_GLOBAL(int, memory);
        test::Rows expected = test::rowsOf(*table());
        std::ranges::stable_sort(expected, {}, valuesOf);
        QCOMPARE(after({"sort", {{"columns", QJsonArray{"x", "t", "n"}}}}, memory), expected);
    }

    void missingCellsComeLastWhenDescendingToo()
    {
        QFETCH_GLOBAL(int, memory);
        test::Rows expected = test::rowsOf(*table());
        std::ranges::stable_sort(expected, std::greater(), [](const QStringList &row) {
            return std::tuple(row[2], row[1] != test::none, row[1].toDouble());
        });
        QCOMPARE(
            after({"sort", {{"columns", QJsonArray{"t", "x"}}, {"order", "descending"}}}, memory),
            expected);
    }

    void firstOfEachDuplicateStaysInPlace()
    {
        QFETCH_GLOBAL(int, memory);
        const test::Rows all = test::rowsOf(*table());
        test::Rows expected;
        std::set<decltype(valuesOf({}))> seen;
        for (const QStringList &row : all) {
            if (seen.insert(valuesOf(row)).second)
                expected << row;
        }
        QVERIFY(expected.size() < all.size());
        QCOMPARE(after({"remove-duplicates", {{"columns", QJsonArray{"x", "t", "n"}}}}, memory),
                 expected);
        QCOMPARE(after({"remove-duplicates"}, memory), all);
    }
};

RIFFLE_TEST(SortTest)
#include "sort_test.moc"
