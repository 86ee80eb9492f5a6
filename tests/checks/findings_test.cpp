#include "checked.h"
#include "checks/report/html_report.h"
#include "support/suite.h"

#include <QXmlStreamReader>

using namespace riffle;
using namespace riffle::test;

class FindingsTest : public QObject
{
    Q_OBJECT

    /// Independent rows: `extra` gives a first column, and the label depends noisily on the second.
    static QByteArray table(std::uint64_t seed, int rows,
                            const std::function<QVariant(Dice &, int row, bool label)> &extra)
    {
        Dice dice(seed);
        QByteArray csv = "extra,x,kind,label\n";
        for (int row = 0; row < rows; ++row) {
            const double x = dice.normal();
            const bool label = x + dice.normal() > 0;
            const QVariant first = extra(dice, row, label);
            csv +=
                csvLine(first, x, QByteArray(1, char('a' + dice.below(5))), label ? "up" : "down");
        }
        return csv;
    }

    static QVariant noise(Dice &dice, int, bool) { return dice.normal(); }
    static QByteArray rowsOf(const QByteArray &csv, int first, int count)
    {
        return csv.split('\n').mid(1 + first, count).join('\n') + '\n';
    }

    /// Every remedy is a step that can be applied, and the first one removes its finding.
    static void verifyCured(const QByteArray &csv, const QString &kind)
    {
        const Folder folder;
        const auto source = opened(folder.write("t.csv", csv));
        const CheckReport report = checked({source});
        QCOMPARE(kindsOf(report).join(' '), kind);
        Job job(2);
        QList<std::shared_ptr<Source>> results;
        for (Finding::Remedy remedy : report.findings[0].remedies)
            results << applyStep(remedy.step, source, {.job = job});
        QCOMPARE(kindsOf(checked({results.first()})), QStringList());
    }

private slots:
    void independentRowsGetNoFindings()
    {
        for (int seed = 0; seed < 60; ++seed) {
            const auto randomRows = [seed](std::uint64_t stream, int rows) {
                Dice dice(stream);
                QByteArray csv = "a,b,c,d,label\n";
                for (int row = 0; row < rows; ++row) {
                    const int a = dice.below(2);
                    const double label = a + dice.normal();
                    const double c = seed % 3 ? std::exp(dice.normal()) : dice.below(3);
                    const int d = dice.below(seed % 5 ? 4 : 30) - 1;
                    csv += csvLine(a, dice.below(2) ? "yes" : "no", c, d,
                                   seed % 2 ? label : label > 0.5);
                }
                return csv;
            };
            const int rows = 30 + seed * seed;
            const CheckReport report =
                checkedText(randomRows(seed, rows), randomRows(seed + 100, rows / 2));
            QVERIFY2(report.findings.isEmpty(), qPrintable(report.findings.value(0).message));
        }
    }

    void eachFaultIsFoundAloneAndCured()
    {
        const auto faulty = [](auto extra) { return table(1, 2000, extra); };
        verifyCured(faulty([](Dice &dice, int row, bool) { return dice.normal() + row / 1000.0; }),
                    "ordered");
        verifyCured(faulty([](Dice &, int row, bool) { return row / 10 % 2; }), "ordered");
        verifyCured(faulty([](Dice &dice, int, bool label) { return label * 20 + dice.normal(); }),
                    "label-leak");
        verifyCured(faulty([](Dice &dice, int, bool label) { return 2 * dice.below(9) + label; }),
                    "label-leak");
        verifyCured(
            faulty([](Dice &dice, int, bool) { return dice.below(20) ? dice.normal() : -999; }),
            "missing-stand-in");
        verifyCured(faulty([](Dice &dice, int row, bool) {
                        return row == 1500 ? QVariant("broken") : dice.normal();
                    }),
                    "text-in-numbers");
        verifyCured(
            faulty([](Dice &dice, int, bool) { return dice.below(20) ? dice.normal() : -99.9; }),
            "missing-stand-in");
        verifyCured(faulty([](Dice &, int row, bool) { return row; }), "id-like");
        verifyCured(faulty([](Dice &, int, bool) { return 7; }), "constant");
        verifyCured(faulty([](Dice &dice, int, bool) {
                        return dice.below(4) ? QVariant() : dice.normal();
                    }),
                    "mostly-missing");
        const QByteArray plain = faulty(noise);
        verifyCured(plain + rowsOf(plain, 5, 3), "duplicates");
        verifyCured(
            plain
                + rowsOf(plain, 5, 9).replace("up", "#").replace("down", "up").replace("#", "down"),
            "conflicting-labels");
    }

    void aSumWithFactorsLeaks()
    {
        Dice dice(3);
        QByteArray csv = "a,b,c,total\n";
        for (int row = 0; row < 500; ++row) {
            const double a = dice.normal();
            const double c = dice.normal();
            csv += csvLine(a, dice.normal(), c, 2 * a - c + 32);
        }
        VERIFY_CONTAINS(findingOf(checkedText(csv), "label-leak").message,
                        "2 × a − c + 32 = total");
    }

    void aGapCanLeak()
    {
        const auto onlyWhenUp = [](Dice &dice, int, bool label) {
            return label ? dice.normal() : QVariant();
        };
        VERIFY_CONTAINS(findingOf(checkedText(table(1, 2000, onlyWhenUp)), "label-leak").message,
                        "whether it is missing");
    }

    void sentencesDoNotRecurByChance()
    {
        Dice dice(5);
        QByteArray csv = "text,label\n";
        for (int row = 0; row < 3000; ++row)
            csv += csvLine("one of many messages " + QByteArray::number(row),
                           dice.below(2) ? "up" : "down");
        QCOMPARE(findingOf(checkedText(csv + rowsOf(csv, 0, 300)), "duplicates").count, 300U);
        QCOMPARE(
            findingOf(checkedText(csv, "text,label\n" + rowsOf(csv, 0, 50)), "split-overlap").count,
            50U);
    }

    void aColumnNamedLikeALabelIsTheLabel()
    {
        QCOMPARE(checkedText("Target,a,b\n0,1,2\n1,3,4\n").label, "Target");
    }

    void anIdHidesNoEqualRows()
    {
        const auto numbered = [](const QByteArray &csv, const QByteArray &prefix, int next) {
            QByteArray result;
            for (const QByteArray &line : csv.trimmed().split('\n'))
                result +=
                    csvLine(result.isEmpty() ? "ref" : prefix + QByteArray::number(next++), line);
            return result;
        };
        const QByteArray plain = table(1, 1000, noise);
        for (const QByteArray prefix : {"", "A-"}) {
            const CheckReport report =
                checkedText(numbered(plain + rowsOf(plain, 5, 7), prefix, 1),
                            numbered(table(2, 300, noise) + rowsOf(plain, 90, 4), prefix, 5000));
            QCOMPARE(findingOf(report, "split-overlap").count, 4U);
            const Finding duplicates = findingOf(report, "duplicates");
            QCOMPARE(duplicates.count, 7U);
            VERIFY_CONTAINS(duplicates.message, "without ref");
            QCOMPARE(duplicates.remedies[0].step.settings["columns"].toVariant().toStringList(),
                     (QStringList{"label", "extra", "x", "kind"}));
        }
    }

    void anIdCountsWhereNothingElseTellsRowsApart()
    {
        Dice dice(5);
        QByteArray csv = "address,secure,label\n";
        for (int row = 0; row < 1000; ++row)
            csv += csvLine("site" + QByteArray::number(row), dice.below(2), dice.below(2));
        const CheckReport report = checkedText(csv, "address,secure,label\n" + rowsOf(csv, 0, 50));
        QCOMPARE(findingOf(report, "split-overlap").count, 50U);
    }

    void oneManyValuedFeatureShowsACopiedTestTable()
    {
        const auto drawn = [](std::uint64_t seed, int rows, int values) {
            Dice dice(seed);
            QByteArray csv = "kind,b,label\n";
            for (int row = 0; row < rows; ++row)
                csv += csvLine(dice.below(2), dice.below(values), dice.below(2));
            return csv;
        };
        const QByteArray csv = drawn(1, 400, 5000);
        QCOMPARE(findingOf(checkedText(csv, csv), "split-overlap").count, 400U);
        for (int seed = 0; seed < 40; ++seed) {
            const int rows = 30 + seed * seed;
            const int values = rows << seed % 6;
            const QStringList kinds =
                kindsOf(checkedText(drawn(seed, rows, values), drawn(seed + 100, rows, values)));
            QVERIFY(!kinds.contains("split-overlap") && !kinds.contains("duplicates"));
        }
    }

    void aRareClassIsNamed()
    {
        const CheckReport report = checkedText(table(1, 2000, noise) + "0.5,0.5,a,odd\n");
        QCOMPARE(findingOf(report, "rare-class").table.value(1).mid(0, 2),
                 (QStringList{"odd", "1"}));
    }

    void aTestTableIsComparedWithTheTraining()
    {
        const QByteArray test =
            table(2, 500, [](Dice &dice, int, bool) { return dice.normal() + 1; });
        const CheckReport report = checkedText(table(1, 2000, noise), test + "1,1,z,up\n");
        QCOMPARE(kindsOf(report), (QStringList{"unseen-values", "shift"}));
        QCOMPARE(report.findings[0].count, 1U);
        QCOMPARE(report.findings[1].columns, QStringList{"extra"});
        VERIFY_CONTAINS(messageFrom([] { checkedText(table(1, 50, noise), "x,label\n1,up\n"); }),
                        "no column “extra”");
    }

    void aSplitsPartsAreCompared()
    {
        const Folder folder;
        const QByteArray plain = table(1, 1000, noise);
        Job job(2);
        Step split{"split", {{"method", "position"}}};
        const auto source = opened(folder.write("t.csv", plain + rowsOf(plain, 0, 12)));
        source->settle(job);
        const CheckReport report = checked({applyStep(split, source, {.job = job})});
        QCOMPARE(kindsOf(report), QStringList{"split-overlap"});
        QCOMPARE(report.sharedTestRows, 12U);
    }

    void plantedRowsAreCountedExactlyOnDiskToo()
    {
        const Folder folder;
        const QByteArray plain = table(1, 120'000, noise);
        const QString train = folder.write("train.csv", plain + rowsOf(plain, 70'000, 123)
                                                            + rowsOf(plain, 70'000, 4));
        const QString test =
            folder.write("test.csv", table(2, 3000, noise) + rowsOf(plain, 900, 45));
        const CheckReport report = checked({opened(train), opened(test)}, 1);
        QCOMPARE(findingOf(report, "duplicates").count, 127U);
        QCOMPARE(findingOf(report, "split-overlap").count, 45U);
        QCOMPARE(findingOf(report, "duplicates").tableRows.value(1), 120'000U);

        const Resources before = resources();
        setResources({.memory = 8 * MiB});
        const CheckReport tight = checked({opened(train), opened(test)}, 3);
        setResources(before);
        QCOMPARE(tight.toJson(), report.toJson());
    }

    void correlationsUseTheRowsThatHaveBoth()
    {
        const Correlations found =
            checkedText("a,b,c\n1,2,9\n2,4,7\n3,,8\n4,8,1\n100,,2\n").correlations;
        QVERIFY(std::abs(found.at(0, 1) - 1) < 1e-3);
        QVERIFY(std::abs(found.at(1, 2) + 0.995871) < 1e-5);
    }

    void theHeatMapHasNoNegativeZero()
    {
        const QByteArray html = reportAsHtml(checkedText("a,b\n1,1\n2,500\n3,0\n"), {});
        QVERIFY(html.contains(">0.00<") && !html.contains("-0.00"));
    }

    void tinyTablesAreChecked()
    {
        for (const char *csv :
             {"a\n", "a,b\n1,2\n", "a,b\n,\n,\n", "a\nx\ny\n", "a,b\ninf,1\n1,2\n"})
            QVERIFY(reportAsHtml(checkedText(csv), {}).endsWith("</html>\n"));
    }

    void theReportEscapesTheDataAndLoadsNothing()
    {
        const QByteArray markup = "<script>alert('&')</script>";
        QByteArray csv = table(1, 300, [](Dice &, int row, bool) { return row / 100; });
        csv.replace("extra", markup).replace("down", markup);
        const QByteArray html =
            reportAsHtml(checkedText(csv), {{{"source", QString(markup)}}, markup});
        QVERIFY(html.count("&lt;script&gt;") > 5 && html.count("<svg") > 5);
        QVERIFY(!html.contains("<script") && !html.contains("src=") && !html.contains("href="));

        QXmlStreamReader body(html.mid(html.indexOf("<body>")).chopped(int(sizeof "</html>")));
        while (!body.atEnd())
            body.readNext();
        QVERIFY2(!body.hasError(), qPrintable(body.errorString()));
    }
};

RIFFLE_TEST(FindingsTest)
#include "findings_test.moc"
