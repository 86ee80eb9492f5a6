#include "made_columns.h"
#include "statistics/figures.h"
#include "support/files.h"
#include "support/suite.h"

#include <QDir>
#include <QJsonArray>

using namespace riffle;
using namespace riffle::test;

class SummariseTest : public QObject
{
    Q_OBJECT

    static MadeSource shop(std::uint64_t rows)
    {
        const Schema schema{{{"id", Type::Integer},
                             {"price", Type::Real},
                             {"kind", Type::Text},
                             {"note", Type::Text},
                             {"day", Type::Date},
                             {"w", Type::Integer}}};
        const auto makeRow = [](std::uint64_t row, StoredBatch &batch) {
            batch.column(0).appendInteger(std::int64_t(row));
            batch.column(1).appendReal(row % 10 == 0 ? undefined : normalAt(row));
            if (row % 4 == 3)
                batch.column(2).appendMissing();
            else
                batch.column(2).appendText(row % 2 ? "=pear" : "apple");
            batch.column(3).appendText("note " + std::to_string(row));
            batch.column(4).appendInteger(std::int64_t(row % 3));
            batch.column(5).appendInteger(std::int64_t(row % 2));
        };
        return {schema, rows, makeRow};
    }

    static TableSummary summaryOf(MadeSource source, const SummaryOptions &options = {},
                                  std::size_t threads = 2)
    {
        Job job(threads);
        return summarise(source, job, options);
    }

private slots:
    void theResultIsTheSameAtAnyThreadCountAndBudget()
    {
        const SummaryOptions options{.weight = "w", .by = "kind"};
        const QJsonObject wanted = figuresAsJson(summaryOf(shop(150'000), options, 1));
        QVERIFY(wanted["columns"][0]["distinct_error"].toDouble() > 0);
        QCOMPARE(figuresAsJson(summaryOf(shop(150'000), options, 5)), wanted);
        const Resources before = resources();
        setResources({.memory = 8 * MiB});
        const QJsonObject tight = figuresAsJson(summaryOf(shop(150'000), options, 3));
        setResources(before);
        QCOMPARE(tight, wanted);
    }

    void eachColumnOfAWideTableHasItsOwnFigures()
    {
        Schema wide;
        for (int column = 0; column < 700; ++column)
            wide.fields.push_back({QString::number(column), Type::Integer});
        test::MadeSource source(
            wide, 90,
            [](std::uint64_t row, StoredBatch &batch) {
                for (std::size_t column = 0; column < 700; ++column)
                    batch.column(column).appendInteger(
                        std::int64_t(column + row % (column % 9 + 1)));
            },
            20);
        Job job(4);
        const TableSummary summary = summarise(source, job);
        for (std::size_t column = 0; column < 700; ++column) {
            QCOMPARE(summary.columns[column].totals.min, double(column));
            QCOMPARE(summary.columns[column].distinct->value, double(column % 9 + 1));
        }
    }

    void textThatRepeatsIsACategory()
    {
        for (const bool basic : {false, true}) {
            const TableSummary summary = summaryOf(shop(5000), {.basic = basic});
            QCOMPARE(summary.columns[2].type, Type::Category);
            QCOMPARE(summary.columns[2].totals.missing, 1250U);
            QCOMPARE(summary.columns[3].type, Type::Text);
            QCOMPARE(summary.columns[3].distinct.has_value(), !basic);
        }
    }

    void theTraceRunsFromTheFirstRowToTheLast()
    {
        const auto trace = summaryOf(shop(5001)).columns[0].trace;
        QCOMPARE(trace.front().rows, 1U);
        QCOMPARE(trace.back().rows, 5001U);
        QVERIFY(trace.size() > 100 && trace.size() < 200);
        for (const TracePoint &point : trace) {
            const auto rows = double(point.rows);
            QCOMPARE(point.mean + 1, (rows + 1) / 2);
            QCOMPARE(point.deviation + 1, std::sqrt((rows * rows - 1) / 12) + 1);
        }
    }

    void classesAndWeightsSplitTheTotals()
    {
        const TableSummary summary = summaryOf(shop(4000), {.weight = "w", .by = "kind"});
        QCOMPARE(summary.columns[0].totals.moments.mean(), 2000.0);
        QCOMPARE(summary.classes.size(), 3U);
        QCOMPARE(summary.classes[0].label, "=pear");
        QCOMPARE(summary.classes[0].columns[0].moments.mean(), 1999.0);
        QCOMPARE(summary.classes[1].rows, 2000U);
        QVERIFY(std::isnan(summary.classes[1].columns[0].moments.mean()));
        QVERIFY(!summary.classes[2].label);
        QCOMPARE(summary.classes[2].columns[0].minInteger, 3);
    }

    void unfitColumnsAreRefused()
    {
        VERIFY_CONTAINS(messageFrom([] { summaryOf(shop(5000), {.by = "id"}); }), "too many");
        VERIFY_CONTAINS(messageFrom([] { summaryOf(shop(50), {.weight = "kind"}); }), "numbers");
        VERIFY_CONTAINS(messageFrom([] { summaryOf(shop(50), {.weight = "price"}); }),
                        "cannot be -");
    }

    void aColumnThatWidensEqualsOneThatWasReal()
    {
        const auto widenedFrom = [](std::uint64_t firstReal) {
            const auto makeRow = [=](std::uint64_t row, StoredBatch &batch) {
                if (row < firstReal) {
                    batch.column(0).appendInteger(std::int64_t(row % 7));
                    return;
                }
                batch.column(0).type = Type::Real;
                batch.column(0).appendReal(row == 3500 ? 6.75 : double(row % 7));
            };
            return figuresAsJson(summaryOf({{{{"n", Type::Integer}}}, 4000, makeRow}, {.by = "n"}));
        };
        QCOMPARE(widenedFrom(3000), widenedFrom(0));
        QCOMPARE(widenedFrom(3000).value("columns")[0]["max"], 6.75);
    }

    void largeIntegersKeepTheirDigits()
    {
        const auto makeRow = [](std::uint64_t row, StoredBatch &batch) {
            batch.column(0).appendInteger(INT64_MAX - std::int64_t(row));
        };
        const auto column = summaryOf({{{{"n", Type::Integer}}}, 3, makeRow, 2}).columns[0];
        QCOMPARE(column.totals.minInteger, INT64_MAX - 2);
        QCOMPARE(column.totals.moments.sampleDeviation(), 1.0);
        QCOMPARE(column.distinct->value, 3.0);
        QCOMPARE(column.top[0].text, "9223372036854775805");
    }

    void aTensorIsSummarisedOverItsElements()
    {
        for (const Element element : {Element::U8, Element::I16, Element::F32}) {
            const auto makeRow = [element](std::uint64_t row, StoredBatch &batch) {
                withElement(element, [&]<typename T>(T) {
                    const std::array<T, 3> cell{0, 0, T(row % 2 ? 255 : 45)};
                    batch.column(0).elements.append(
                        {reinterpret_cast<const char *>(&cell), sizeof cell});
                });
                batch.column(0).missing.append(0);
            };
            const Field field{.name = "t", .type = Type::Tensor, .shape = {3}, .element = element};
            const auto column = summaryOf({{{field}}, 2002, makeRow}).columns[0];
            QCOMPARE(column.totals.count, 6006U);
            QCOMPARE(column.totals.moments.mean(), 50.0);
            QCOMPARE(column.totals.moments.deviation(), std::sqrt(8675.0));
            QCOMPARE(column.totals.max, 255.0);
            QCOMPARE(column.median().value, 0.0);
            QCOMPARE(column.trace.front().mean, 15.0);
        }
    }

    void sparseFeaturesCountTheirZeros()
    {
        const auto makeRow = [](std::uint64_t row, StoredBatch &batch) {
            Column &column = batch.column(0);
            if (row < 3) {
                column.indices.append(std::uint32_t(row / 2));
                column.reals.append(row == 2 ? undefined : 4);
            }
            column.endSparseRow();
        };
        const Field field{.name = "x", .type = Type::Tensor, .shape = {3}, .sparse = true};
        const auto column = summaryOf({{{field}}, 4, makeRow, 3}).columns[0];
        QCOMPARE(column.totals.count, 11U);
        QCOMPARE(column.totals.moments.mean(), 8.0 / 11);
        QCOMPARE(column.top[0].count, 9U);
        const SparseFeatures &features = *column.features;
        QCOMPARE(features[0].moments.deviation(), 2.0);
        QCOMPARE(features[0].min, 0.0);
        QCOMPARE(features[1].missing, 1U);
        QCOMPARE(features[2].count, 4U);
    }

    void cancellingLeavesWhatWasRead()
    {
        MadeSource source = shop(UINT64_MAX / 100);
        Job job(2);
        TableSummary last;
        const auto cancelAtOnce = [&](TableSummary snapshot) {
            last = std::move(snapshot);
            job.cancel();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, summarise(source, job, {}, cancelAtOnce));
        QVERIFY(!last.complete && last.rows > 0);
        QCOMPARE(last.columns[0].totals.count, last.rows);
    }

    void figuresAreSavedAsSafeCsv()
    {
        const QList<QByteArray> lines =
            figuresAsCsv(summaryOf(shop(4), {.basic = true, .by = "kind"})).split('\n');
        QCOMPARE(lines[0], "name,class,type,count,missing,mean,std,sample_std,min,max,status");
        QCOMPARE(lines[2], "id,'=pear,integer,1,0,1,0,,1,1,exact");
        QVERIFY2(lines[17].endsWith(",1970-01-01,1970-01-03,exact"), lines[17]);
    }

    void theCacheReturnsOnlyWhatWasStored()
    {
        const TableSummary summary = summaryOf(shop(100), {.by = "kind"});
        cacheSummary("print", summary);
        QCOMPARE(figuresAsJson(cachedSummary("print", summary.options).value()),
                 figuresAsJson(summary));
        QVERIFY(!cachedSummary("print") && !cachedSummary("other", summary.options));

        QFile file(
            QDir(cacheFolder() + "/summaries").entryInfoList(QDir::Files).first().filePath());
        QVERIFY(file.resize(file.size() / 2));
        QVERIFY(!cachedSummary("print", summary.options));
    }
};

RIFFLE_TEST(SummariseTest)
#include "summarise_test.moc"
