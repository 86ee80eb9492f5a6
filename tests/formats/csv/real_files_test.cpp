#include "formats/csv/text_file.h"
#include "formats/open_source.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace riffle::test {

class RealTextFilesTest : public QObject
{
    Q_OBJECT

    static std::shared_ptr<Source> opened(const QString &name, ReadOptions options = {})
    {
        Job job;
        options.member = name.section(u':', 1);
        return openSource({{realData(name.section(u':', 0, 0))}, options}, job);
    }

private slots:
    void init() { REQUIRE_REAL_DATA(); }

    void opensWithNoOptions_data()
    {
        QTest::addColumn<qsizetype>("rows");
        QTest::addColumn<qsizetype>("columns");
        QTest::addColumn<QString>("someColumn");
        const auto file = [](const char *name, qsizetype rows, qsizetype columns,
                             const char *someColumn) {
            QTest::newRow(name) << rows << columns << someColumn;
        };
        file("csv/clevercsv/airedale.csv", 53, 8, "Amount:real");
        file("csv/pollock/10.January_2019.csv", 53, 8, "Value:real");
        file("nist/Lew.dat", 200, 1, "column1:integer");
        file("nist/Lottery.dat", 218, 1, "column1:integer");
        file("nist/Mavro.dat", 50, 1, "column1:real");
        file("nist/Michelso.dat", 100, 1, "column1:real");
        file("nist/NumAcc1.dat", 3, 1, "column1:integer");
        file("nist/NumAcc4.dat", 1001, 1, "column1:real");
        file("nist/PiDigits.dat", 5000, 1, "column1:integer");
        file("uci/Bike-Sharing-Dataset.zip:hour.csv", 17379, 17, "dteday:date");
        file("uci/Bike-Sharing-Dataset.macos-rezip.zip:day.csv", 731, 16, "cnt:integer");
        file("uci/SMSSpamCollection", 5574, 2, "column2:text");
        file("uci/adult.data", 32561, 15, "hours-per-week:integer");
        file("uci/adult.test", 16281, 15, "class:text");
        file("uci/air+quality.zip:AirQualityUCI.csv", 9357, 15, "CO(GT):real");
        file("uci/auto-mpg.data", 398, 9, "column4:real");
        file("uci/bank.zip:bank-full.csv", 45211, 17, "balance:integer");
        file("uci/ecoli.data", 336, 9, "column8:real");
        file("uci/household_power_consumption.slice.txt", 37283, 9, "Date:date");
        file("uci/iris.data", 150, 5, "column1:real");
        file("uci/letter-recognition.data.Z", 20000, 17, "column17:integer");
        file("uci/magic+gamma+telescope.zip", 19020, 11, "column1:real");
        file("uci/processed.cleveland.data", 303, 14, "column12:real");
        file("uci/seeds.zip", 210, 8, "column8:integer");
        file("uci/segmentation.data", 210, 20, "REGION-PIXEL-COUNT:integer");
        file("uci/spambase.data", 4601, 58, "char_freq_;:real");
        file("uci/winequality-red.csv", 1599, 12, "fixed acidity:real");
    }

    void opensWithNoOptions()
    {
        QFETCH(QString, someColumn);
        const auto source = opened(QTest::currentDataTag());
        Job job;
        source->settle(job);
        QTEST(qsizetype(source->rowCount().value_or(0)), "rows");
        QTEST(columnsOf(*source).size(), "columns");
        QVERIFY2(columnsOf(*source).contains(someColumn),
                 qPrintable(columnsOf(*source).join(u' ')));
    }

    void asksForALegacyEncoding()
    {
        const QString name = "uci/seoul+bike+sharing+demand.zip";
        const auto error = errorFrom([&] { opened(name); });
        QVERIFY(error);
        const auto source = opened(name, ReadOptions().with(error->fixes().first().options));
        QCOMPARE(rowsOf(*source).size(), 8760);
        QVERIFY(columnsOf(*source).contains("Temperature(°C):real"));
    }

    void matchesCsvSpectrum()
    {
        const QStringList names = QDir(realData("csv/spectrum")).entryList({"*.csv"});
        QVERIFY(!names.isEmpty());
        for (const QString &name : names) {
            const auto source = opened("csv/spectrum/" + name, {.allText = true});
            QJsonArray objects;
            for (const QStringList &row : rowsOf(*source)) {
                QJsonObject object;
                for (qsizetype column = 0; column < row.size(); ++column)
                    object[source->schema()->names()[column]] = row[column];
                objects << object;
            }
            QCOMPARE(objects, QJsonDocument::fromJson(
                                  contentOf(realData("csv/spectrum/" + name.chopped(3) + "json")))
                                  .array());
        }
    }
};

RIFFLE_TEST(RealTextFilesTest)

} // namespace riffle::test

#include "real_files_test.moc"
