#include "modules/parquet/reader.h"

#include "core/wording.h"
#include "formats/declared/column_options.h"
#include "modules/parquet/file_columns.h"
#include "modules/parquet/from_arrow.h"
#include "modules/parquet/group_reader.h"
#include "storage/local_file.h"
#include "storage/steady_file.h"

#include <QFile>

#include <arrow/io/file.h>
#include <arrow/memory_pool.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

#include <map>

namespace riffle::pq {

namespace {

constexpr std::uint64_t fewestBatchRows = 4;
constexpr std::uint64_t mostBatchRows = 131072;
/// What is held for each column that is read: a page or two.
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

bool holdsFixedLists(const parquet::arrow::SchemaField &stored)
{
    return stored.field->type()->storage_id() == arrow::Type::FIXED_SIZE_LIST
           || std::ranges::any_of(stored.children, holdsFixedLists);
}

/// What all batches of a file share.
struct ParquetTable
{
    QString name;
    FileColumns columns{};
    GroupReader::Fields fields{};
    std::shared_ptr<const Schema> schema{};
};

/// Decodes a field when one of its columns is first wanted.
class ParquetBatch final : public Batch
{
public:
    /// `turn` is its place among the group's batches in this scan.
    ParquetBatch(const ParquetTable &table, GroupReader &group, std::uint64_t turn,
                 std::int64_t offset, std::size_t rows, std::vector<FieldCells> &cells)
        : Batch(table.schema, rows)
        , m_table(table)
        , m_group(group)
        , m_offset(offset)
        , m_cells(cells)
        , m_turns(table.fields.size())
    {
        for (std::size_t field = 0; field < m_turns.size(); ++field)
            m_turns[field].emplace(group.relay(field), turn);
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        const std::vector<int> &path = m_table.columns.paths[column];
        const FieldCells &cells = decoded(std::size_t(path.front()));
        if (m_table.fields[std::size_t(path.front())])
            return cells.plain.column;
        const Field &field = schema()[column];
        try {
            guarded(m_table.name, [&] { readCells(*cellsAt(cells.array, path), field, scratch); });
        } catch (const Unfit &unfit) {
            if (preview) {
                for (std::size_t row = 0; row < scratch.size(); ++row)
                    scratch.setMissing(row);
                if (scratch.size() == rows())
                    return scratch;
            }
            throw Error({.file = m_table.name, .column = field.name},
                        tr("It holds %1.").arg(unfit.cause), tr("Read the column as text."),
                        {{tr("Read it as text"),
                          ReadOptions{.columns = {{field.name, {.type = Type::Text}}}}.toJson()}});
        }
        return scratch;
    }

    bool hasDecoded(std::size_t field) const { return !m_turns[field]; }

    /// Lets later batches on to the fields that this one did not want.
    void release()
    {
        for (std::optional<Relay::Turn> &turn : m_turns) {
            if (turn && turn->wait())
                turn->pass();
        }
    }

    bool preview = false; ///< A column that cannot be held is then shown as missing.

private:
    const FieldCells &decoded(std::size_t field) const
    {
        if (std::optional<Relay::Turn> &turn = m_turns[field]) {
            if (!turn->wait())
                throw Cancelled(); // An earlier batch failed, and its failure is the one that is
                                   // told.
            guarded(m_table.name,
                    [&] { m_group.read(field, m_offset, std::int64_t(rows()), m_cells[field]); });
            turn->pass();
            turn.reset();
        }
        return m_cells[field];
    }

    const ParquetTable &m_table;
    GroupReader &m_group;
    std::int64_t m_offset;
    std::vector<FieldCells> &m_cells;
    mutable std::vector<std::optional<Relay::Turn>> m_turns;
};

/// The row groups that a scan's batches are in.
class OpenGroups
{
public:
    /// Each of the group's `batches` asks once, and all get the reader that `open` made for the
    /// first.
    template<typename Open>
    std::shared_ptr<GroupReader> take(std::size_t group, std::uint64_t batches, Open open)
    {
        const std::scoped_lock lock(m_mutex);
        auto &[reader, taken] = m_open[group];
        if (!reader)
            reader = open();
        auto shared = reader;
        if (++taken == batches)
            m_open.erase(group);
        return shared;
    }

private:
    std::mutex m_mutex;
    std::map<std::size_t, std::pair<std::shared_ptr<GroupReader>, std::uint64_t>> m_open;
};

/// Row groups may be larger than the budget, so workers do not take one each. They take
/// consecutive batches, and share the work of decompressing.
class ParquetSource final : public Source
{
public:
    ParquetSource(const std::shared_ptr<Input> &input, const ReadOptions &options, Job &job)
        : m_input(input)
        , m_table{input->displayName()}
        , m_local(*input, job)
    {
        PARQUET_ASSIGN_OR_THROW(m_file.bytes, arrow::io::ReadableFile::Open(
                                                  QFile::encodeName(m_local.path()).toStdString(),
                                                  arrow::system_memory_pool()));
        m_file.properties = parquet::ReaderProperties(arrow::system_memory_pool());
        m_file.properties.enable_buffered_stream();
        m_file.properties.set_buffer_size(16 * KiB);
        m_file.properties.set_page_checksum_verification(true);
        m_file.reader = parquet::ParquetFileReader::Open(m_file.bytes, m_file.properties);
        m_metadata = m_file.reader->metadata();
        describe(*arrowReaderFor(m_file, m_metadata), options);
        planBatches();
    }

    QString name() const override { return m_input->fileName(); }
    QString format() const override { return QStringLiteral("parquet"); }
    std::shared_ptr<const Schema> schema() const override { return m_table.schema; }
    std::optional<std::uint64_t> rowCount() const override { return m_groups.back().firstRow; }
    std::uint64_t estimatedBytes() const override { return m_bytes; }
    QByteArray fingerprint() const override { return m_input->fingerprint(); }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        const std::uint64_t until = std::min(scan.until, *rowCount());
        if (scan.from >= until)
            return;
        const RowGroup &start = m_groups[groupWith(scan.from, &RowGroup::firstRow)];
        const std::uint64_t firstBatch =
            start.firstBatch + (scan.from - start.firstRow) / start.batchRows;
        const std::size_t pages =
            std::min(m_largestGroupBytes, bytesPerColumnReader * m_metadata->num_columns());
        const Reservation memory(pages, pages);
        Workers workers(job, scan.bytesPerWorker + 2 * batchBytes());
        OpenGroups open;
        std::vector<std::vector<FieldCells>> cells(workers.count());
        std::vector<std::atomic<std::uint64_t>> lastWanted(m_table.fields.size());

        workers.run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
            const std::size_t place = groupWith(firstBatch + index, &RowGroup::firstBatch);
            const RowGroup &group = m_groups[place];
            const std::uint64_t offset = (firstBatch + index - group.firstBatch) * group.batchRows;
            if (group.firstRow + offset >= until)
                return std::nullopt;
            const std::uint64_t rows = std::min(group.batchRows, group.rows - offset);
            const std::uint64_t first = std::max(firstBatch, group.firstBatch);
            const auto reader = open.take(place, m_groups[place + 1].firstBatch - first, [&] {
                return std::make_shared<GroupReader>(m_file, m_table.fields, int(place),
                                                     (first - group.firstBatch) * group.batchRows);
            });
            cells[worker].resize(m_table.fields.size());
            ParquetBatch batch(m_table, *reader, firstBatch + index - first, std::int64_t(offset),
                               rows, cells[worker]);
            batch.firstRow = group.firstRow + offset;
            batch.preview = scan.preview;

            // The fields that the last few batches wanted are likely to be wanted again.
            for (std::size_t field = 0; field < lastWanted.size(); ++field) {
                if (index
                    <= lastWanted[field].load(std::memory_order_relaxed) + 2 * workers.count())
                    reader->unpackUntil(field, std::int64_t(offset + rows));
            }
            m_steady.requireUnchanged();
            Commit commit = visit(batch, worker);
            for (std::size_t field = 0; field < lastWanted.size(); ++field) {
                if (batch.hasDecoded(field))
                    lastWanted[field].store(index, std::memory_order_relaxed);
            }
            batch.release();
            m_steady.requireUnchanged();
            job.report(std::uint64_t(double(m_bytes) * double(batch.firstRow + rows)
                                     / double(*rowCount())),
                       m_bytes);
            return commit;
        });
    }

private:
    void describe(parquet::arrow::FileReader &reader, const ReadOptions &options)
    {
        m_table.columns = columnsOf(reader, options);
        m_table.schema = std::make_shared<const Schema>(m_table.columns.schema);
        const auto &stored = reader.manifest().schema_fields;
        m_table.fields.resize(stored.size());
        for (std::size_t column = 0; column < m_table.schema->size(); ++column) {
            const auto field = std::size_t(m_table.columns.paths[column].front());
            const Type type = (*m_table.schema)[column].type;
            if (isPlain(stored[field], *m_metadata, type))
                m_table.fields[field] = {type, stored[field].column_index};
        }
        // Arrow cannot read a null among lists that it knows to be of a fixed size.
        if (std::ranges::any_of(stored, holdsFixedLists))
            std::ignore =
                std::const_pointer_cast<arrow::KeyValueMetadata>(m_metadata->key_value_metadata())
                    ->Delete("ARROW:schema");
    }

    /// Few enough to stay in cache, but a page or two of a narrow table, so that workers decompress
    /// different ones, and enough to pay for each call on a wide table.
    std::uint64_t batchBytes() const
    {
        const std::uint64_t columns = std::max(m_metadata->num_columns(), 1);
        return std::max(std::clamp(32 * MiB / columns / columns, 192 * KiB, 2 * MiB),
                        std::min(2 * KiB * columns, 6 * MiB));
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
            next.batchRows =
                std::clamp(std::uint64_t(double(next.rows) * double(batchBytes()) / double(bytes)),
                           fewestBatchRows, mostBatchRows);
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
    ParquetTable m_table;
    LocalFile m_local;
    SteadyFile m_steady{File::openToRead(m_local.path())};
    StoredFile m_file;
    std::shared_ptr<parquet::FileMetaData> m_metadata;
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
