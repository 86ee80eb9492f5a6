#include "core/sparse.h"
#include "support/suite.h"
#include "support/tables.h"

using namespace riffle;

class SparseTest : public QObject
{
    Q_OBJECT

    /// Row r stores r % 3 elements, and every fifth row is missing.
    static test::MadeSource sparseRows()
    {
        const Schema schema{{{.name = "x", .type = Type::Tensor, .shape = {4}, .sparse = true}}};
        const auto makeRow = [](std::uint64_t row, StoredBatch &batch) {
            Column &cells = batch.column(0);
            if (row % 5 == 4)
                return cells.appendMissing();
            for (std::uint32_t i = 0; i < row % 3; ++i) {
                cells.indices.append(2 * i + 1);
                cells.reals.append(double(row) + 0.5);
            }
            cells.endSparseRow();
        };
        return {schema, 9, makeRow, 4};
    }

private slots:
    void cellsSurviveCopyingAndPacking()
    {
        auto source = sparseRows();
        Job job(2);
        const auto rows = fetchRows(source, job, 2, 4, Cells::Values);
        Column records;
        Column scratch;
        const auto unpacked = source.unpack(rows->records(records));
        const Column &texts = unpacked->texts(0, scratch);
        const std::vector<std::string_view> expected{R"({"1":2.5,"3":2.5})", "{}", "",
                                                     R"({"1":5.5,"3":5.5})"};
        QVERIFY(std::ranges::equal(texts.texts, expected));
        QCOMPARE(texts.missingCount(), 1U);
    }

    void anExpandedRowHasItsZeros()
    {
        auto source = sparseRows();
        Job job(1);
        std::vector<float> cell(4, 7);
        expandSparseRow<float>(fetchRows(source, job, 1, 1, Cells::Values)->column(0), 0, cell);
        QCOMPARE(cell, std::vector<float>({0, 1.5, 0, 0}));
    }
};

RIFFLE_TEST(SparseTest)
#include "sparse_test.moc"
