#include "formats/open_source.h"
#include "made_columns.h"
#include "support/files.h"
#include "support/suite.h"

using namespace riffle;
using namespace riffle::test;

/// Whole files, against figures from elsewhere.
class ReferenceTest : public QObject
{
    Q_OBJECT

    static TableSummary summaryOfFile(const QString &path, const ReadOptions &options = {})
    {
        Job job(2);
        return summarise(*openSource({{path}, options}, job), job);
    }

    static ColumnSummary lastColumnOf(const QByteArray &csv)
    {
        const Folder folder;
        return summaryOfFile(folder.write("t.csv", csv)).columns.back();
    }

private slots:
    void bikeSharingEqualsPandas()
    {
        REQUIRE_REAL_DATA();
        struct Figures
        {
            const char *name;
            double mean, sampleDeviation, min, max, median, percentile99, distinct;
        };
        const std::vector<Figures> pandas{
            {"instant", 8690.0, 5017.029499614288, 1, 17379, 8690.0, 17205.22, 17379},
            {"season", 2.5016399102364923, 1.1069181394480763, 1, 4, 3.0, 4.0, 4},
            {"yr", 0.5025605615973301, 0.5000078290910197, 0, 1, 1.0, 1.0, 2},
            {"mnth", 6.537775476149376, 3.4387757137501653, 1, 12, 7.0, 12.0, 12},
            {"hr", 11.546751826917545, 6.914405095264493, 0, 23, 12.0, 23.0, 24},
            {"holiday", 0.028770355026181024, 0.16716527638437126, 0, 1, 0.0, 1.0, 2},
            {"weekday", 3.003682605443351, 2.005771456110988, 0, 6, 3.0, 6.0, 7},
            {"workingday", 0.6827205247712756, 0.4654306335238829, 0, 1, 1.0, 1.0, 2},
            {"weathersit", 1.425283387997008, 0.6393568777542533, 1, 4, 1.0, 3.0, 4},
            {"temp", 0.4969871684216583, 0.1925561212497219, 0.02, 1, 0.5, 0.8844000000000233, 50},
            {"atemp", 0.4757751021347604, 0.17185021563535943, 0.0, 1.0, 0.4848, 0.8182, 65},
            {"hum", 0.6272288394038782, 0.19292983406291508, 0.0, 1.0, 0.63, 1.0, 89},
            {"windspeed", 0.1900976063064618, 0.1223402285727905, 0.0, 0.8507, 0.194, 0.5224, 30},
            {"casual", 35.67621842453536, 49.30503038705308, 0, 367, 17.0, 240.0, 322},
            {"registered", 153.78686920996606, 151.35728591258314, 0, 886, 115, 699.22, 776},
            {"cnt", 189.46308763450142, 181.38759909186476, 1, 977, 142.0, 782.22, 869}};

        const TableSummary summary =
            summaryOfFile(realData("uci/Bike-Sharing-Dataset.zip"), {.member = "hour.csv"});
        QCOMPARE(summary.rows, 17379U);
        QCOMPARE(summary.columns.size(), 17U);
        for (const Figures &wanted : pandas) {
            const auto column =
                std::ranges::find(summary.columns, wanted.name, &ColumnSummary::name);
            const Moments &moments = column->totals.moments;
            QVERIFY2(isNear(moments.mean(), wanted.mean, 1e-12), wanted.name);
            QVERIFY2(isNear(moments.sampleDeviation(), wanted.sampleDeviation, 1e-12), wanted.name);
            QVERIFY2(isNear(column->quantiles.back().value, wanted.percentile99, 1e-12),
                     wanted.name);
            QCOMPARE(column->totals.min, wanted.min);
            QCOMPARE(column->totals.max, wanted.max);
            QCOMPARE(column->median().value, wanted.median);
            QCOMPARE(column->distinct->value, wanted.distinct);
        }
    }

    void nistSetsGiveTheirCertifiedValues()
    {
        REQUIRE_REAL_DATA();
        const QStringList sets =
            QString(contentOf(realData("nist/certified.tsv"))).trimmed().split('\n').mid(1);
        QCOMPARE(sets.size(), 9);
        for (const QString &line : sets) {
            const QStringList certified = line.split('\t');
            const QString path = realData("nist/" + certified[0] + ".dat");
            const auto lines = contentOf(path).trimmed().count('\n') + 1;
            const auto prose = std::uint64_t(lines - certified[1].toInt());
            const Totals totals =
                summaryOfFile(path, {.header = false, .skip = prose}).columns[0].totals;
            QCOMPARE(totals.count, certified[1].toULongLong());
            QVERIFY2(isNear(totals.moments.mean(), certified[2].toDouble(), 1e-14),
                     qPrintable(line));
            QVERIFY2(isNear(totals.moments.sampleDeviation(), certified[3].toDouble(), 1e-8),
                     qPrintable(line));
        }
    }

    void lateRowsDecideTheType()
    {
        const ColumnSummary decimal =
            lastColumnOf("n\n" + QByteArray("3\n").repeated(300'000) + "3.75\n");
        QCOMPARE(decimal.type, Type::Real);
        QCOMPARE(decimal.totals.max, 3.75);
        QCOMPARE(decimal.distinct->value, 2.0);

        const ColumnSummary text =
            lastColumnOf("id\n" + QByteArray("51\n").repeated(300'000) + "K51\n");
        QVERIFY(isTextual(text.type));
        QCOMPARE(text.totals.count, 300'001U);
    }

    void integersPast64BitsStayDistinct()
    {
        QCOMPARE(lastColumnOf("id\n36893488147419103233\n36893488147419103234\n").distinct->value,
                 2.0);
    }

    void aTableWithNoRowsHasNoFigures()
    {
        const ColumnSummary column = lastColumnOf("k,v\n");
        QVERIFY(!column.hasNumbers() && column.top.empty() && column.trace.empty());
    }
};

RIFFLE_TEST(ReferenceTest)
#include "reference_test.moc"
