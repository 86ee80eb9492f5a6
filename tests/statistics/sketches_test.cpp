#include "made_columns.h"
#include "support/suite.h"

#include <numeric>

using namespace riffle;
using namespace riffle::test;

class SketchesTest : public QObject
{
    Q_OBJECT

    using Draw = double (*)(std::uint64_t row);
    static constexpr std::size_t manyRows = 60'000;

    /// A table that says it is large counts fewer values exactly.
    static ColumnSummary sketched(Type type, const MadeSource::MakeRow &makeCell)
    {
        class LargeSource : public MadeSource
        {
        public:
            using MadeSource::MadeSource;
            std::uint64_t estimatedBytes() const override { return 1000 * MiB; }
        };
        LargeSource source({{{"x", type}}}, manyRows, makeCell);
        Job job(2);
        return summarise(source, job).columns[0];
    }

    static const QMap<QString, Draw> &draws()
    {
        static const QMap<QString, Draw> all{
            {"normal", normalAt},
            {"far from zero", [](std::uint64_t row) { return 1e10 + normalAt(row); }},
            {"skewed", [](std::uint64_t row) { return std::exp(3 * normalAt(row)); }},
            {"rising", [](std::uint64_t row) { return double(row); }},
            {"falling", [](std::uint64_t row) { return -std::pow(double(row), 3); }},
            {"tiny", [](std::uint64_t row) { return 1e-200 * normalAt(row); }},
            {"mostly zero", [](std::uint64_t row) { return row % 3 ? 0 : normalAt(row); }},
            {"late outlier",
             [](std::uint64_t row) { return row == 50'000 ? 1e38 : normalAt(row); }},
            {"infinite", [](std::uint64_t row) { return row % 500 ? normalAt(row) : -qInf(); }}};
        return all;
    }

private slots:
    void estimatesKeepTheirBounds_data()
    {
        QTest::addColumn<QString>("name");
        for (const QString &name : draws().keys())
            QTest::newRow(qPrintable(name)) << name;
    }
    void estimatesKeepTheirBounds()
    {
        QFETCH(QString, name);
        const Draw draw = draws()[name];
        const ColumnSummary column =
            sketched(Type::Real, [&](std::uint64_t row, StoredBatch &batch) {
                batch.column(0).appendReal(draw(row));
            });
        std::vector<double> values;
        for (std::size_t row = 0; row < manyRows; ++row)
            values.push_back(draw(row));
        const ColumnSummary exact = summaryOfReals(values);
        QVERIFY(exact.distinct->isExact() && !column.distinct->isExact());

        QVERIFY(std::abs(column.distinct->value - exact.distinct->value) <= column.distinct->error);
        const double range = exact.quantiles.back().value - exact.quantiles.front().value;
        for (std::size_t i = 0; i < quantileLevels.size(); ++i) {
            const Estimate estimate = column.quantiles[i];
            QVERIFY(std::abs(estimate.value - exact.quantiles[i].value) <= estimate.error);
            QVERIFY(estimate.error < range / (column.totals.max > 1e30 ? 50 : 300));
        }
        const Histogram &bins = column.histogram;
        QCOMPARE(std::reduce(bins.counts.begin(), bins.counts.end(), bins.below + bins.above),
                 double(manyRows));
        QVERIFY(bins.counts.size() >= 10 && bins.counts.size() <= 64);
    }

    void frequentTextStandsOutAmongUniqueText()
    {
        const ColumnSummary column =
            sketched(Type::Text, [](std::uint64_t row, StoredBatch &batch) {
                const bool late = row >= 40'000 && row % 10 == 1;
                batch.column(0).appendText(row % 10 == 0 ? "early"
                                           : late        ? "late"
                                                         : std::to_string(row));
            });
        QCOMPARE(column.type, Type::Text);
        QCOMPARE(column.top.size(), 2U);
        QCOMPARE(column.top[0].text, "early");
        QCOMPARE(column.top[0].count, 6000U);
        QCOMPARE(column.top[0].error, 0U);
        QCOMPARE(column.top[1].text, "late");
        QVERIFY(column.top[1].count <= 2000 && column.top[1].count + column.top[1].error >= 2000);
    }

    void fewValuesStayExactInALargeTable()
    {
        const ColumnSummary column =
            sketched(Type::Real, [](std::uint64_t row, StoredBatch &batch) {
                batch.column(0).appendReal(double(row % 50) / 50);
            });
        QVERIFY(column.median().isExact() && column.histogram.exact);
        QCOMPARE(column.median().value, 0.49);
        QCOMPARE(column.distinct->value, 50.0);
        QCOMPARE(column.histogram.counts, std::vector<double>(50, 1200));
    }

    void everyIntegerHasItsOwnKey()
    {
        const auto twoAsBits = std::bit_cast<std::int64_t>(2.0);
        for (const std::int64_t value :
             {std::int64_t(0), std::int64_t(2), std::int64_t(-2), twoAsBits, exactIntegers,
              exactIntegers + 1, -exactIntegers, INT64_MIN, INT64_MAX})
            QCOMPARE(integerOfKey(keyOfInteger(value)), value);
        QCOMPARE(keyOfInteger(2), keyOfReal(2));
    }
};

RIFFLE_TEST(SketchesTest)
#include "sketches_test.moc"
