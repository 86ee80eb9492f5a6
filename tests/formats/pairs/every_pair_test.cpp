#include "core/value_text.h"
#include "support/table_folder.h"

#include <QRegularExpression>

#include <random>

using namespace riffle;
using namespace riffle::test;

/// Writes random tables in each format of the registry, converts them to each other format, and
/// expects the cells that it started with.
class EveryPairTest : public QObject
{
    Q_OBJECT

    std::optional<TableFolder> m_folder;

    static void appendCell(Type type, std::mt19937_64 &random, bool awkward, Column &out)
    {
        const std::vector<std::string> pieces{"a", "Zoë", "漢", " ",  ",", "'",   "\"", "\\", "%",
                                              "{", "}",   "\n", "\t", "?", "007", ";",  "NA"};
        if (type == Type::Real) {
            out.appendReal(
                std::ldexp(double(std::int64_t(random()) >> 11) + 0.5, int(random() % 120) - 100));
        } else if (type == Type::Integer) {
            out.appendInteger(std::int64_t(random())
                              >> (awkward ? random() % 64 : 40 + random() % 24));
        } else if (type == Type::Boolean) {
            out.appendInteger(std::int64_t(random() % 2));
        } else if (type == Type::Date) {
            out.appendInteger(std::int64_t(random() % 60'000) - 30'000);
        } else if (type == Type::DateTime) {
            out.appendInteger(std::int64_t(random() % 4'000'000'000'000'000)
                              - 2'000'000'000'000'000);
        } else {
            std::string text = type == Type::Category ? "k" + pieces[random() % 7] : "t";
            for (auto count = type == Type::Category ? 0 : random() % 6; count > 0; --count)
                text += pieces[random() % pieces.size()];
            out.appendText(text);
        }
    }

    /// The first row is whole, so that every column shows its type.
    static MadeSource randomTable(const std::vector<Type> &types, bool awkward, std::uint64_t seed)
    {
        Schema schema;
        for (const Type type : types)
            schema.fields.push_back(
                {QString("%1 é-%2").arg(typeName(type)).arg(schema.size()), type});
        const auto makeRow = [=](std::uint64_t row, StoredBatch &batch) {
            std::mt19937_64 random(seed * 1000 + row);
            for (std::size_t column = 0; column < types.size(); ++column) {
                if (awkward && row > 0 && random() % 5 == 0)
                    batch.column(column).appendMissing();
                else
                    appendCell(types[column], random, awkward, batch.column(column));
            }
        };
        return {schema, 20 + seed * 7, makeRow, 16};
    }

    /// Formats of numbers alone hold a row as tensors, put a label first, and make 3 into 3.0.
    QList<QList<double>> numbersOf(Source &source) const
    {
        m_folder->save(source, "numbers.csv", {.header = false});
        static const QRegularExpression tensorSpelling("\\d+\"*:|[][{}\"]");
        const QString text = QString::fromUtf8(m_folder->content("numbers.csv"))
                                 .remove(tensorSpelling)
                                 .replace(' ', ',');
        QList<QList<double>> rows;
        for (const QString &line : text.trimmed().split('\n')) {
            QList<double> &row = rows.emplace_back();
            for (const QString &cell : line.split(','))
                row << cell.toDouble();
        }
        return rows;
    }

    static bool goesBothWays(const Format &format)
    {
#ifndef RIFFLE_PARQUET
        if (format.name == u"parquet")
            return false;
#endif
        return format.write && format.open;
    }

    static void addPairs()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        for (const Format &first : formats()) {
            for (const Format &second : formats()) {
                if (goesBothWays(first) && goesBothWays(second))
                    QTest::addRow("%s to %s", qPrintable(first.name), qPrintable(second.name))
                        << first.name << second.name;
            }
        }
    }

    static QString fileFor(const QString &stem, const QString &format)
    {
        return stem + u'.' + formatForOutput({}, format).endings.value(0);
    }

    struct Trip
    {
        std::shared_ptr<Source> result{};
        QString refusal{};
        QString notes{};
    };

    Trip throughBoth(Source &table)
    {
        QFETCH(QString, first);
        QFETCH(QString, second);
        m_folder.emplace();
        Trip trip;
        trip.refusal = messageFrom([&] {
            trip.notes = joined(m_folder->save(table, fileFor("first", first), {}, first).notes);
            trip.notes += joined(
                m_folder->convert(fileFor("first", first), fileFor("second", second), {}, second)
                    .notes);
        });
        if (trip.refusal.isEmpty())
            trip.result = m_folder->open(fileFor("second", second));
        return trip;
    }

private slots:
    /// Each of the thousand files is synced, which takes no time in memory.
    void initTestCase() { qputenv("TMPDIR", "/dev/shm"); }

    void numbersSurvive_data() { addPairs(); }
    void numbersSurvive()
    {
        for (std::uint64_t seed = 0; seed < 2; ++seed) {
            auto table = randomTable(std::vector(1 + 3 * seed, Type::Real), false, seed);
            const Trip trip = throughBoth(table);
            QCOMPARE(trip.refusal, "");
            auto expected = numbersOf(table);
            auto found = numbersOf(*trip.result);
            if (QByteArray(QTest::currentDataTag()).contains("libsvm")) {
                for (auto *rows : {&expected, &found}) {
                    for (QList<double> &row : *rows) {
                        row.removeAll(0.0);
                        std::ranges::sort(row);
                    }
                }
            }
            QVERIFY(found == expected);
        }
    }

    void everyTypeSurvivesOrIsSpokenOf_data() { addPairs(); }
    void everyTypeSurvivesOrIsSpokenOf()
    {
        static const QStringList holdEverything{"csv",  "tsv",       "jsonl", "sqlite",
                                                "avro", "avro-json", "arff"};
        QFETCH(QString, first);
        QFETCH(QString, second);
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            auto table = randomTable({Type::Integer, Type::Text, Type::Real, Type::Boolean,
                                      Type::Date, Type::DateTime, Type::Category},
                                     seed > 0, seed);
            const Trip trip = throughBoth(table);
            const bool mayLose =
                !holdEverything.contains(first) || !holdEverything.contains(second);
            if (mayLose && !(trip.refusal + trip.notes).isEmpty())
                continue;
            QCOMPARE(trip.refusal, "");
            QCOMPARE(trip.result->schema()->names(), table.schema()->names());
            Rows expected = rowsOf(table);
            if (trip.notes.contains("True and false are stored as 1 and 0")) {
                for (QStringList &row : expected)
                    row[3].replace("true", "1").replace("false", "0");
            }
            QCOMPARE(rowsOf(*trip.result), expected);
        }
    }
};

RIFFLE_TEST(EveryPairTest)
#include "every_pair_test.moc"
