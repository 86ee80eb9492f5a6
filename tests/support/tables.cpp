#include "support/tables.h"

#include "core/value_text.h"
#include "core/wording.h"

namespace riffle::test {

Rows rowsOf(Source &source, Cells cells, std::size_t threads)
{
    return withRestart([&] {
        Rows all;
        Job job(threads);
        source.scan(job, {}, [&](const Batch &batch, std::size_t) -> Commit {
            Rows rows(qsizetype(batch.rows()));
            Column values;
            Column spelled;
            for (std::size_t column = 0; column < batch.schema().size(); ++column) {
                if (cells == Cells::Values)
                    formatValues(batch.values(column, values), batch.schema()[column], spelled);
                const Column &texts =
                    cells == Cells::Values ? spelled : batch.texts(column, values);
                for (std::size_t row = 0; row < batch.rows(); ++row)
                    rows[qsizetype(row)]
                        << (texts.missing[row] ? none : toQString(texts.texts[row]));
            }
            return [&all, rows] { all << rows; };
        });
        return all;
    });
}

QStringList columnsOf(const Source &source)
{
    QStringList columns;
    const auto schema = source.schema();
    for (const Field &field : schema->fields)
        columns << field.name + u':' + typeName(field.type);
    return columns;
}

MadeSource::MadeSource(Schema schema, std::uint64_t rows, MakeRow makeRow, std::size_t batchRows)
    : m_schema(std::make_shared<Schema>(std::move(schema)))
    , m_rows(rows)
    , m_makeRow(std::move(makeRow))
    , m_batchRows(batchRows)
{
}

void MadeSource::scan(Job &job, const Scan &scan, const Visitor &visit)
{
    Workers workers(job, scan.bytesPerWorker);
    workers.run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
        StoredBatch batch(m_schema);
        batch.firstRow = (scan.from / m_batchRows + index) * m_batchRows;
        if (batch.firstRow >= std::min(m_rows, scan.until))
            return std::nullopt;
        const std::uint64_t end = std::min(m_rows, batch.firstRow + m_batchRows);
        for (std::uint64_t row = batch.firstRow; row < end; ++row)
            m_makeRow(row, batch);
        batch.finish();
        job.report(end, m_rows);
        return visit(batch, worker);
    });
}

} // namespace riffle::test
