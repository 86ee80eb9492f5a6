#include "modules/parquet/writer.h"

#include "core/wording.h"
#include "formats/survey/batch_writing.h"
#include "formats/survey/narrow_numbers.h"
#include "modules/parquet/row_groups.h"
#include "modules/parquet/saved_schema.h"
#include "modules/parquet/to_arrow.h"

#include <arrow/io/interfaces.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>
#include <arrow/util/key_value_metadata.h>
#include <arrow/util/thread_pool.h>
#include <parquet/arrow/writer.h>

namespace riffle::pq {

namespace {

/// Keeps Riffle's own exception, which must not unwind through Arrow, for rethrow().
class ArrowOutput final : public arrow::io::OutputStream
{
public:
    ArrowOutput(const QString &path, bool overwrite, Job &job)
        : m_output(path, overwrite, job)
    {
    }

    arrow::Status Write(const void *data, std::int64_t size) override
    {
        try {
            m_output.write({static_cast<const char *>(data), std::size_t(size)});
            m_size += size;
            return arrow::Status::OK();
        } catch (...) {
            m_failure = std::current_exception();
            return arrow::Status::IOError("not written");
        }
    }
    arrow::Result<std::int64_t> Tell() const override { return m_size; }
    arrow::Status Close() override { return arrow::Status::OK(); }
    bool closed() const override { return false; }

    void rethrow() const
    {
        if (m_failure)
            std::rethrow_exception(m_failure);
    }
    void commit() { m_output.commit(); }

private:
    StreamOutput m_output;
    std::int64_t m_size = 0;
    std::exception_ptr m_failure;
};

arrow::Compression::type codecNamed(const QString &name)
{
    if (name.isEmpty() || name == u"snappy")
        return arrow::Compression::SNAPPY;
    if (name == u"zstandard" || name == u"zstd")
        return arrow::Compression::ZSTD;
    if (name == u"deflate" || name == u"gzip")
        return arrow::Compression::GZIP;
    if (name == u"null")
        return arrow::Compression::UNCOMPRESSED;
    throw Error::wrongCall(tr("Parquet has no codec “%1”.").arg(name),
                           tr("Choose null, deflate, snappy or zstandard."));
}

std::shared_ptr<arrow::Schema> arrowSchemaOf(const Schema &schema)
{
    arrow::FieldVector fields;
    for (const Field &field : schema.fields)
        fields.push_back(arrow::field(field.name.toStdString(), arrowTypeOf(field)));
    return arrow::schema(fields, arrow::key_value_metadata({savedSchemaKey}, {savedForm(schema)}));
}

std::shared_ptr<const Schema> schemaToWrite(Source &source, Job &job)
{
    auto schema = source.schema();
    if (std::ranges::none_of(schema->fields, isNarrow))
        return schema;
    return std::make_shared<const Schema>(
        withFittingNumbers(surveyTable(source, job, UINT64_MAX, SurveyDepth::Extents)));
}

std::uint64_t writeRows(Source &source, const std::shared_ptr<ArrowOutput> &output,
                        arrow::Compression::type codec, Job &job)
{
    const auto schema = schemaToWrite(source, job);
    const auto arrowSchema = arrowSchemaOf(*schema);
    parquet::WriterProperties::Builder stored;
    stored.memory_pool(arrow::system_memory_pool())
        ->compression(codec)
        ->enable_page_checksum()
        ->max_row_group_length(INT32_MAX);
    // A dictionary pays only for few values, and many columns hold one each.
    stored.dictionary_pagesize_limit(128 * KiB);
    PARQUET_THROW_NOT_OK(arrow::SetCpuThreadPoolCapacity(int(job.threads())));
    parquet::ArrowWriterProperties::Builder encoded;
    encoded.store_schema()->set_use_threads(job.threads() > 1);
    PARQUET_ASSIGN_OR_THROW(const auto writer, parquet::arrow::FileWriter::Open(
                                                   *arrowSchema, arrow::system_memory_pool(),
                                                   output, stored.build(), encoded.build()));

    RowGroups groups(*writer);
    std::vector<Column> scratch(job.threads());
    std::uint64_t rows = 0;
    source.scan(job, {.bytesPerWorker = 8 * MiB},
                [&](const Batch &batch, std::size_t worker) -> Commit {
                    requireSchema(batch, *schema);
                    arrow::ArrayDataVector columns;
                    for (std::size_t column = 0; column < schema->size(); ++column)
                        columns.push_back(
                            toArrow(batch.values(column, scratch[worker]), (*schema)[column]));
                    return [&, table = arrow::RecordBatch::Make(
                                   arrowSchema, std::int64_t(batch.rows()), std::move(columns))] {
                        groups.add(*table);
                        rows += std::uint64_t(table->num_rows());
                    };
                });
    groups.finish();
    PARQUET_THROW_NOT_OK(writer->Close());
    return rows;
}

} // namespace

Written write(Source &source, const QString &path, const WriteOptions &options, Job &job)
{
    const arrow::Compression::type codec = codecNamed(options.codec);
    const auto output = std::make_shared<ArrowOutput>(path, options.overwrite, job);
    try {
        const std::uint64_t rows = writeRows(source, output, codec, job);
        output->rethrow();
        output->commit();
        return {.rows = rows};
    } catch (const parquet::ParquetException &failure) {
        output->rethrow();
        throw Error(
            {.file = path},
            tr("The Parquet file cannot be written: %1").arg(QString::fromUtf8(failure.what())));
    }
}

} // namespace riffle::pq
