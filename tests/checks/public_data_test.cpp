#include "checked.h"
#include "support/suite.h"

using namespace riffle;
using namespace riffle::test;

class PublicDataTest : public QObject
{
    Q_OBJECT

    static std::shared_ptr<Source> shuffled(std::shared_ptr<Source> source, std::uint64_t seed)
    {
        Job job(2);
        source->settle(job);
        Step step{"shuffle"};
        return applyStep(step, std::move(source), {.job = job, .seed = {seed}});
    }

private slots:
    void init() { REQUIRE_REAL_DATA(); }

    void sortedClassesAreFoundAndTheirShufflesAreNot_data()
    {
        QTest::addColumn<QString>("file");
        QTest::newRow("iris") << "uci/iris.data";
        QTest::newRow("MAGIC") << "uci/magic+gamma+telescope.zip";
    }
    void sortedClassesAreFoundAndTheirShufflesAreNot()
    {
        QFETCH(QString, file);
        const auto source = opened(realData(file));
        const CheckReport report = checked({source});
        QCOMPARE(findingOf(report, "ordered").columns.value(0), report.label);
        QVERIFY(report.baseline->shuffled.heldOut > report.baseline->inFileOrder.heldOut + 0.1);

        int falseAlarms = 0;
        for (std::uint64_t seed = 0; seed < 100; ++seed) {
            const CheckRequest request{
                .table = shuffled(source, seed), .summary = report.summary, .graveOnly = true};
            falseAlarms += !checked(request).findings.isEmpty();
        }
        QVERIFY(falseAlarms <= 1);
    }

    void bikeSharingLeaksItsSum()
    {
        const CheckReport report =
            checked({opened(realData("uci/Bike-Sharing-Dataset.zip"), {.member = "hour.csv"})});
        QCOMPARE(kindsOf(report).first(), "label-leak");
        VERIFY_CONTAINS(report.findings[0].message, "casual + registered = cnt");
        QCOMPARE(findingOf(report, "id-like").columns, QStringList{"instant"});
        QCOMPARE(findingOf(report, "ordered").remedies.value(1).step.settings.value("column"),
                 "dteday");
    }

    void airQualityHasAStandIn()
    {
        const CheckReport report =
            checked({opened(realData("uci/air+quality.zip"), {.member = "AirQualityUCI.csv"})});
        const Finding finding = findingOf(report, "missing-stand-in");
        QVERIFY(finding.message.startsWith("-200 "));
        QCOMPARE(finding.columns.size(), 13);
    }

    void adultsTestFileSpellsItsLabelsDifferently()
    {
        const CheckReport report =
            checked({opened(realData("uci/adult.data")), opened(realData("uci/adult.test"))});
        const Finding finding = findingOf(report, "unseen-values");
        QCOMPARE(finding.count, 16281U);
        QCOMPARE(finding.remedies.value(0).step.settings.value("values")["<=50K."], "<=50K");
        QVERIFY(!kindsOf(report).contains("ordered") && !kindsOf(report).contains("shift"));
        QVERIFY(report.baseline->shuffled.heldOut >= 0.83);
    }
};

RIFFLE_TEST(PublicDataTest)
#include "public_data_test.moc"
