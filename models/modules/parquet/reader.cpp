#include "modules/parquet/reader.h"

#include "core/wording.h"
#include "formats/declared/column_options.h"
#include "modules/parquet/file_columns.h"
#include "modules/parquet/from_arrow.h"
#include "storage/local_file.h"
#include "storage/steady_file.h"
#include "storage/system/pages.h"

#include <QFile>

#include <arrow/io/file.h>
#include <arrow/memory_pool.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

#include <deque>
#include <numeric>

namespace riffle::pq {

namespace {

constexpr std::uint64_t bytesPerBatch = 2 * MiB;
constexpr std::uint64_t fewestBatchRows = 16;
/// What Arrow holds for each column that it reads: a page as stored and one unpacked.
constexpr std::uint64_t bytesPerColumnReader = 2 * MiB;

/// A row group, and how it is cut into batches.
struct RowGroup
{
    std::uint64_t firstRow = 0;
    std::uint64_t rows = 0;
    std::uint64_t firstBatch = 0;
    std::uint64_t batchRows = 1;
};

/// Runs a call into Arrow, and words its failure.
template<typename Call>
auto guarded(const QString &file, Call call)
{
    try {
        return call();
    } catch (const parquet::ParquetException &failure) {
        throw Error(
            {.file = file},
            tr("The Parquet file cannot be read: %1").arg(QString::fromUtf8(failure.what())),
            tr("It may be cut short or damaged. Get it again."));
    }
}

class ArrowBatch final : public Batch
{
public:
    ArrowBatch(std::shared_ptr<const Schema> schema, std::size_t rows, const FileColumns &columns,
               arrow::ArrayVector fields, const QString &file)
        : Batch(std::move(schema), rows)
        , m_columns(columns)
        , m_fields(std::move(fields))
        , m_file(file)
    {
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        const std::vector<int> &path = m_columns.paths[column];
        const Field &field = schema()[column];
        try {
            guarded(m_file, [&] {
                readCells(*cellsAt(m_fields[std::size_t(path.front())], path), field, scratch);
            });
        } catch (const Unfit &unfit) {
            if (preview) {
                for (std::size_t row = 0; row < scratch.size(); ++row)
                    scratch.setMissing(row);
                if (scratch.size() == rows())
                    return scratch;
            }
            throw Error({.file = m_file, .column = field.name}, tr("It holds %1.").arg(unfit.cause),
                        tr("Read the column as text."),
                        {{tr("Read it as text"),
                          ReadOptions{.columns = {{field.name, {.type = Type::Text}}}}.toJson()}});
        }
        return scratch;
    }

    bool preview = false; ///< A column that cannot be held is then shown as missing.

private:
    const FileColumns &m_columns;
    arrow::ArrayVector m_fields;
    const QString &m_file;
};

/// Reads one field's batches in order. A call into Arrow costs as much as a thousand values do, so
/// where batches are short it asks for several at once.
class FieldReader
{
public:
    /// `ahead` is how many rows to read, these included, when none are left from the last time.
    std::shared_ptr<arrow::Array> next(parquet::arrow::FileReader &file, int field,
                                       std::int64_t rows, std::int64_t ahead)
    {
        if (!m_reader)
            PARQUET_THROW_NOT_OK(file.GetColumn(field, &m_reader));
        if (!m_held && rows == ahead)
            return nextRows(*m_reader, rows);
        if (!m_held) {
            m_held = nextRows(*m_reader, ahead);
            m_taken = 0;
        }
        auto batch = m_held->Slice(m_taken, rows);
        m_taken += rows;
        if (m_taken == m_held->length())
            m_held.reset();
        return batch;
    }

private:
    std::unique_ptr<parquet::arrow::ColumnReader> m_reader;
    std::shared_ptr<arrow::Array> m_held;
    std::int64_t m_taken = 0;
};

/// Row groups may be larger than the budget, so workers do not take one each. They take
/// consecutive batches, and follow one another through the fields' readers.
class ParquetSource final : public Source
{
public:
    ParquetSource(const std::shared_ptr<Input> &input, const ReadOptions &options, Job &job)
        : m_input(input)
        , m_name(input->displayName())
        , m_local(*input, job)
    {
        PARQUET_ASSIGN_OR_THROW(
            m_file, arrow::io::ReadableFile::Open(QFile::encodeName(m_local.path()).toStdString(),
                                                  arrow::system_memory_pool()));
        const auto reader = readerFor(nullptr);
        m_metadata = reader->parquet_reader()->metadata();
        m_columns = columnsOf(*reader, options);
        m_schema = std::make_shared<const Schema>(m_columns.schema);
        planBatches();
    }

    QString name() const override { return m_input->fileName(); }
    QString format() const override { return QStringLiteral("parquet"); }
    std::shared_ptr<const Schema> schema() const override { return m_schema; }
    std::optional<std::uint64_t> rowCount() const override { return m_groups.back().firstRow; }
    std::uint64_t estimatedBytes() const override { return m_bytes; }
    QByteArray fingerprint() const override { return m_input->fingerprint(); }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        const std::uint64_t until = std::min(scan.until, *rowCount());
        if (scan.from >= until)
            return;
        const std::size_t first = groupWith(scan.from, &RowGroup::firstRow);
        std::vector<int> wanted(groupWith(until - 1, &RowGroup::firstRow) - first + 1);
        std::iota(wanted.begin(), wanted.end(), int(first));
        const auto reader = guarded(m_name, [&] { return readerFor(m_metadata->Subset(wanted)); });
        std::vector<FieldReader> fields(reader->manifest().schema_fields.size());
        const std::size_t batchesAtOnce = std::clamp<std::size_t>(fields.size() / 256, 1, 12);
        std::deque<Relay> relays(fields.size());

        const std::size_t pages =
            std::min(m_largestGroupBytes, bytesPerColumnReader * m_metadata->num_columns())
            + (batchesAtOnce - 1) * bytesPerBatch;
        const Reservation memory(pages, pages);
        Workers(job, scan.bytesPerWorker + 3 * bytesPerBatch)
            .run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
                const std::uint64_t number = m_groups[first].firstBatch + index;
                const RowGroup &group = m_groups[groupWith(number, &RowGroup::firstBatch)];
                const std::uint64_t offset = (number - group.firstBatch) * group.batchRows;
                const std::uint64_t firstRow = group.firstRow + offset;
                if (firstRow >= until)
                    return std::nullopt;
                const std::uint64_t rows = std::min(group.batchRows, group.rows - offset);
                const std::uint64_t ahead =
                    std::min(batchesAtOnce * group.batchRows, group.rows - offset);
                if (index % 32 == 31)
                    returnFreeMemory();
                arrow::ArrayVector arrays;
                for (std::size_t field = 0; field < fields.size(); ++field) {
                    Relay::Turn turn(relays[field], index);
                    if (!turn.wait())
                        return std::nullopt;
                    arrays.push_back(guarded(m_name, [&] {
                        return fields[field].next(*reader, int(field), std::int64_t(rows),
                                                  std::int64_t(ahead));
                    }));
                    turn.pass();
                }
                m_steady.requireUnchanged();
                job.report(
                    std::uint64_t(double(m_bytes) * double(firstRow + rows) / double(*rowCount())),
                    m_bytes);
                if (firstRow + rows <= scan.from)
                    return Commit();
                ArrowBatch batch(m_schema, rows, m_columns, std::move(arrays), m_name);
                batch.firstRow = firstRow;
                batch.preview = scan.preview;
                return visit(batch, worker);
            });
    }

private:
    std::unique_ptr<parquet::arrow::FileReader>
    readerFor(std::shared_ptr<parquet::FileMetaData> metadata) const
    {
        parquet::ReaderProperties stored(arrow::system_memory_pool());
        stored.enable_buffered_stream();
        stored.set_buffer_size(64 * KiB);
        stored.set_page_checksum_verification(true);
        parquet::ArrowReaderProperties decoded;
        decoded.set_pre_buffer(false);
        // Nanoseconds, the default for Spark's times, cannot reach past the year 2262.
        decoded.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
        parquet::arrow::FileReaderBuilder builder;
        PARQUET_THROW_NOT_OK(builder.Open(m_file, stored, std::move(metadata)));
        PARQUET_ASSIGN_OR_THROW(
            auto reader,
            builder.memory_pool(arrow::system_memory_pool())->properties(decoded)->Build());
        return reader;
    }

    void planBatches()
    {
        RowGroup next;
        for (int index = 0; index < m_metadata->num_row_groups(); ++index) {
            const auto stored = m_metadata->RowGroup(index);
            next.rows = std::uint64_t(std::max<std::int64_t>(stored->num_rows(), 0));
            std::uint64_t bytes = 1;
            for (int column = 0; column < stored->num_columns(); ++column) {
                const auto chunk = stored->ColumnChunk(column);
                bytes += std::uint64_t(
                    std::max(chunk->total_uncompressed_size(), 8 * chunk->num_values()));
            }
            next.batchRows = std::max(
                fewestBatchRows, std::uint64_t(double(next.rows) * bytesPerBatch / double(bytes)));
            m_groups.push_back(next);
            m_bytes += bytes;
            m_largestGroupBytes =
                std::max(m_largestGroupBytes, std::uint64_t(stored->total_byte_size()));
            next.firstRow += next.rows;
            next.firstBatch += (next.rows + next.batchRows - 1) / next.batchRows;
        }
        next.rows = 0;
        m_groups.push_back(next);
    }

    std::size_t groupWith(std::uint64_t number, std::uint64_t RowGroup::*first) const
    {
        return std::size_t(std::ranges::upper_bound(m_groups, number, {}, first) - m_groups.begin())
               - 1;
    }

    std::shared_ptr<Input> m_input;
    QString m_name;
    LocalFile m_local;
    SteadyFile m_steady{File::openToRead(m_local.path())};
    std::shared_ptr<arrow::io::ReadableFile> m_file;
    std::shared_ptr<parquet::FileMetaData> m_metadata;
    FileColumns m_columns;
    std::shared_ptr<const Schema> m_schema;
    std::vector<RowGroup> m_groups; ///< And last an empty one, which starts at the end.
    std::uint64_t m_bytes = 0;
    std::uint64_t m_largestGroupBytes = 0;
};

} // namespace

std::shared_ptr<Source> open(const std::shared_ptr<Input> &input, const ReadOptions &options,
                             Job &job)
{
    return withColumnOptions(
        guarded(input->displayName(),
                [&] { return std::make_shared<ParquetSource>(input, options, job); }),
        options);
}

} // namespace riffle::pq
