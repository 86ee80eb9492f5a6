#include "made_columns.h"
#include "support/suite.h"

#include <hwy/targets.h>

using namespace riffle;
using namespace riffle::test;

class MomentsTest : public QObject
{
    Q_OBJECT

private slots:
    void largeValuesDoNotCancel_data()
    {
        QTest::addColumn<int>("batchRows");
        QTest::newRow("a row at a time") << 1;
        QTest::newRow("two and one") << 2;
        QTest::newRow("at once") << 3;
    }
    void largeValuesDoNotCancel()
    {
        QFETCH(int, batchRows);
        const auto column = summaryOfReals({4000000001, 4000000002, 4000000003}, batchRows);
        QVERIFY(column.totals.moments.sampleDeviation() == 1);
        QVERIFY(column.totals.moments.mean() == 4000000002);
    }

    void aMillionDrawsFarFromZeroKeepTheirSpread()
    {
        std::vector<double> values(1'000'000);
        Moments oneByOne;
        long double squares = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            oneByOne.add(values[i] = 1e10 + normalAt(i));
            squares += (values[i] - 1e10) * (values[i] - 1e10);
        }
        const ColumnSummary column = summaryOfReals(values);
        const double deviation = column.totals.moments.deviation();
        QCOMPARE(QString::number(deviation, 'f', 2), "1.00");
        QVERIFY(isNear(deviation, std::sqrt(double(squares) / 1e6), 1e-5));
        QVERIFY(isNear(oneByOne.deviation(), deviation, 1e-12));
        QVERIFY(column.median().error < 0.01);
    }

    void constantAndTinyColumnsAreExact()
    {
        const Moments constant = summaryOfReals({0.1, 0.1, 0.1}, 2).totals.moments;
        QVERIFY(constant.mean() == 0.1 && constant.deviation() == 0);
        QVERIFY(isNear(summaryOfReals({1e-20, 3e-20}).totals.moments.deviation(), 1e-20, 1e-15));
    }

    void aWeightCountsAsRepeats()
    {
        const std::vector<double> values{1, 5, 9, 100};
        const Moments weighted = Totals::of(values, std::vector<double>{3, 1, 2, 0}).moments;
        const Moments repeated = Totals::of(std::vector<double>{1, 1, 1, 5, 9, 9}).moments;
        QCOMPARE(weighted.mean(), repeated.mean());
        QCOMPARE(weighted.sampleDeviation(), repeated.sampleDeviation());
    }

    void infinitiesAndHugeValuesHaveAMean()
    {
        const double infinity = qInf();
        const ColumnSummary column = summaryOfReals({1, 2, 3, infinity, undefined});
        QCOMPARE(column.totals.moments.mean(), infinity);
        QVERIFY(std::isnan(column.totals.moments.deviation()));
        QCOMPARE(column.totals.missing, 1U);
        QCOMPARE(column.median().value, 2.5);
        QCOMPARE(column.histogram.above, 1.0);
        QVERIFY(std::isnan(summaryOfReals({-infinity, infinity}).totals.moments.mean()));
        QCOMPARE(summaryOfReals({1.5e308, 1.7e308}).totals.moments.mean(), 1.6e308);
        QCOMPARE(summaryOfReals({-1.5e308, 1.5e308}).totals.moments.mean(), 0.0);
    }

    void everyVectorWidthGivesTheSameBits()
    {
        std::vector<double> values(1003);
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = normalAt(i);
        const Totals wanted = Totals::of(values);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            const Totals totals = Totals::of(values);
            hwy::SetSupportedTargetsForTest(0);
            QVERIFY(totals.moments.centre == wanted.moments.centre);
            QVERIFY(totals.moments.squares == wanted.moments.squares);
            QVERIFY(totals.min == wanted.min && totals.max == wanted.max);
        }
    }
};

RIFFLE_TEST(MomentsTest)
#include "moments_test.moc"
