#include "modules/parquet/writer.h"

#include "core/wording.h"
#include "formats/survey/batch_writing.h"
#include "formats/survey/narrow_numbers.h"
#include "modules/parquet/arrow_types.h"
#include "modules/parquet/row_groups.h"
#include "modules/parquet/saved_schema.h"

#include <arrow/io/memory.h>
#include <arrow/memory_pool.h>
#include <arrow/util/key_value_metadata.h>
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

std::shared_ptr<arrow::DataType> columnTypeOf(const Field &field)
{
    if (isNarrow(field))
        return arrowTypeOf(field.element);
    switch (field.type) {
    case Type::Integer:
        return arrow::int64();
    case Type::Real:
        return arrow::float64();
    case Type::Boolean:
        return arrow::boolean();
    case Type::Date:
        return arrow::date32();
    case Type::DateTime:
        return arrow::timestamp(arrow::TimeUnit::MICRO);
    case Type::Category:
        return arrow::dictionary(arrow::int32(), arrow::utf8());
    case Type::Text:
        return arrow::utf8();
    case Type::Tensor:
        break;
    }
    return field.sparse ? sparseType() : arrow::list(arrowTypeOf(field.element));
}

std::shared_ptr<arrow::Schema> arrowSchemaOf(const Schema &schema)
{
    arrow::FieldVector fields;
    for (const Field &field : schema.fields)
        fields.push_back(arrow::field(field.name.toStdString(), columnTypeOf(field)));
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

/// Arrow knows how the columns are declared, and what its readers want to find beside them.
std::shared_ptr<parquet::FileMetaData>
footerOfEmptyFile(const Schema &schema,
                  const std::shared_ptr<parquet::WriterProperties> &properties)
{
    PARQUET_ASSIGN_OR_THROW(const auto writer,
                            parquet::arrow::FileWriter::Open(
                                *arrowSchemaOf(schema), arrow::system_memory_pool(),
                                std::make_shared<arrow::io::MockOutputStream>(), properties,
                                parquet::ArrowWriterProperties::Builder().store_schema()->build()));
    PARQUET_THROW_NOT_OK(writer->Close());
    return writer->metadata();
}

std::uint64_t writeRows(Source &source, const std::shared_ptr<ArrowOutput> &output,
                        arrow::Compression::type codec, Job &job)
{
    const auto schema = schemaToWrite(source, job);
    const auto properties = parquet::WriterProperties::Builder()
                                .memory_pool(arrow::system_memory_pool())
                                ->compression(codec)
                                ->build();
    RowGroups groups({*schema, footerOfEmptyFile(*schema, properties), properties, codec}, output,
                     job);
    std::vector<Column> scratch(job.threads());
    std::uint64_t rows = 0;
    source.scan(job, {.bytesPerWorker = 6 * MiB},
                [&](const Batch &batch, std::size_t worker) -> Commit {
                    requireSchema(batch, *schema);
                    return [&, leaves = groups.prepare(batch, scratch[worker])] {
                        rows += leaves->rows();
                        groups.add(leaves);
                    };
                });
    groups.finish();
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
