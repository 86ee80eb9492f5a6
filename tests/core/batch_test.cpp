#include "core/source.h"
#include "support/suite.h"
#include "support/tables.h"

using namespace riffle;

class BatchTest : public QObject
{
    Q_OBJECT

    static test::MadeSource everyType(std::uint64_t rows)
    {
        const Schema schema{
            {{"n", Type::Integer},
             {"x", Type::Real},
             {"when", Type::DateTime},
             {"note", Type::Text},
             {.name = "t", .type = Type::Tensor, .shape = {2}, .element = Element::I8}}};
        const auto makeRow = [](std::uint64_t row, StoredBatch &batch) {
            batch.column(0).appendInteger(std::int64_t(row));
            batch.column(1).appendReal(double(row) / 2);
            batch.column(2).appendInteger(-1000 * std::int64_t(row));
            if (row % 2 == 0)
                batch.column(3).appendMissing();
            else
                batch.column(3).appendText(std::string(row % 7, 'a'));
            batch.column(4).elements.append(std::string{char(row), char(-1)});
            batch.column(4).missing.append(0);
        };
        return {schema, rows, makeRow, 10};
    }

private slots:
    void valuesHaveAStandardSpelling()
    {
        auto source = everyType(2);
        const test::Rows expected{{"0", "0.0", "1970-01-01T00:00:00", test::none, "[0,-1]"},
                                  {"1", "0.5", "1969-12-31T23:59:59.999", "a", "[1,-1]"}};
        QCOMPARE(test::rowsOf(source, Cells::Texts), expected);
    }

    void recordsUnpackToTheSameCells()
    {
        auto source = everyType(25);
        Job job(1);
        const auto rows = fetchRows(source, job, 0, 25, Cells::Values);
        Column records;
        const auto unpacked = source.unpack(rows->records(records));
        for (std::size_t column = 0; column < rows->schema().size(); ++column) {
            Column left;
            Column right;
            const Column &before = rows->texts(column, left);
            const Column &after = unpacked->texts(column, right);
            QVERIFY(std::ranges::equal(before.texts, after.texts));
            QVERIFY(std::ranges::equal(before.missing, after.missing));
        }
    }

    void fetchedRowsSpanBatchesAndStopAtTheEnd()
    {
        auto source = everyType(35);
        Job job(3);
        const auto rows = fetchRows(source, job, 8, 100, Cells::Values);
        QCOMPARE(rows->rows(), 27U);
        QCOMPARE(rows->column(0).integers[0], 8);
        QCOMPARE(rows->column(0).integers.back(), 34);
        QCOMPARE(rows->column(3).missingCount(), 14U);
    }

    void blankAndRepeatedNamesBecomeUnique()
    {
        QCOMPARE(uniqueNames({"a", "", "a", "a_2"}), QStringList({"a", "column2", "a_3", "a_2"}));
        QCOMPARE(uniqueNames({"x", "X"}, Qt::CaseInsensitive), QStringList({"x", "X_2"}));
    }
};

RIFFLE_TEST(BatchTest)
#include "batch_test.moc"
