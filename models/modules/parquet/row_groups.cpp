#include "modules/parquet/row_groups.h"

#include "core/parallel.h"
#include "modules/parquet/page_making.h"

#include <parquet/column_writer.h>
#include <parquet/file_writer.h>

namespace riffle::pq {

namespace {

/// Of plain values. A row group is held until it is whole.
constexpr std::size_t bytesPerRowGroup = 24 * MiB;
constexpr std::size_t bytesPerPage = 512 * KiB;

/// One leaf in one row group.
class Chunk
{
public:
    Chunk(const parquet::ColumnDescriptor &leaf, arrow::Compression::type codec)
        : m_leaf(leaf)
        , m_codec(codec)
        , m_maker(leaf, codec)
    {
    }

    /// Cuts the values into pages, and makes those at once if they take a dictionary.
    void plan(std::vector<LeafValues> values, const std::vector<std::string> &declared)
    {
        m_values = std::move(values);
        std::size_t first = 0;
        for (std::size_t end = 1, bytes = 0; end <= m_values.size(); ++end) {
            bytes += m_values[end - 1].bytes.size() + m_values[end - 1].missing.size();
            if (bytes < bytesPerPage && end < m_values.size())
                continue;
            m_cuts.emplace_back(&m_values[first], end - first);
            first = end;
            bytes = 0;
        }
        m_dictionary = dictionaryOf(m_values, m_leaf.physical_type(), declared);
        if (m_dictionary)
            makeCodedPages(*m_dictionary, declared.empty());
    }

    /// How many calls of make() it takes.
    std::size_t tasks() const { return m_dictionary ? 1 : m_cuts.size(); }

    Pages make(std::size_t task)
    {
        if (m_dictionary)
            return std::move(m_coded);
        return m_maker.plainPage(m_cuts[task]);
    }

    void begin(const std::shared_ptr<arrow::io::OutputStream> &output,
               parquet::ColumnChunkMetaDataBuilder *entry)
    {
        constexpr bool checksums = true;
        m_entry = entry;
        m_writer =
            parquet::PageWriter::Open(output, m_codec, entry, -1, -1, arrow::system_memory_pool(),
                                      false, nullptr, nullptr, checksums);
        if (m_dictionary) {
            m_plainBytes += m_writer->WriteDictionaryPage(
                {arrow::Buffer::Wrap(m_dictionary->entries.data(), m_dictionary->entries.size()),
                 std::int32_t(m_dictionary->size), parquet::Encoding::PLAIN});
        }
    }

    void write(const Pages &made)
    {
        for (const parquet::DataPageV1 &page : made.pages) {
            m_plainBytes += m_writer->WriteDataPage(page);
            m_levels += page.num_values();
        }
        if (!m_extremes) {
            m_extremes = made.extremes;
            return;
        }
        withPhysical(m_leaf.physical_type(), [&]<typename Stored>(Stored) {
            using Typed = parquet::TypedStatistics<Stored>;
            static_cast<Typed &>(*m_extremes).Merge(static_cast<const Typed &>(*made.extremes));
        });
    }

    /// Returns its size before compression.
    std::int64_t end()
    {
        std::int64_t nulls = m_levels;
        for (const LeafValues &some : m_values)
            nulls -= std::int64_t(some.count);
        parquet::EncodedStatistics figures = m_extremes->Encode();
        figures.set_null_count(nulls).ApplyStatSizeLimits(parquet::DEFAULT_MAX_STATISTICS_SIZE);
        figures.set_is_signed(m_leaf.sort_order() == parquet::SortOrder::SIGNED);
        m_entry->SetStatistics(figures);
        std::exchange(m_writer, nullptr)->Close(m_dictionary.has_value(), false);
        return m_plainBytes;
    }

private:
    void makeCodedPages(ChunkDictionary &dictionary, bool everyEntryOccurs)
    {
        const Buffer<std::uint16_t> codes = std::move(dictionary.codes);
        std::span<const std::uint16_t> rest = codes;
        for (const PageMaker::Values values : m_cuts) {
            std::size_t count = 0;
            for (const LeafValues &some : values)
                count += some.count;
            m_coded.pages.push_back(m_maker.codedPage(values, rest.first(count), dictionary.size));
            rest = rest.subspan(count);
        }
        const LeafValues entries{.count = dictionary.size, .bytes = asText(dictionary.entries)};
        m_coded.extremes =
            m_maker.extremesOf(everyEntryOccurs ? PageMaker::Values(&entries, 1) : m_values);
    }

    const parquet::ColumnDescriptor &m_leaf;
    arrow::Compression::type m_codec;
    PageMaker m_maker;
    std::vector<LeafValues> m_values;
    std::vector<PageMaker::Values> m_cuts;
    std::optional<ChunkDictionary> m_dictionary;
    Pages m_coded;

    parquet::ColumnChunkMetaDataBuilder *m_entry = nullptr;
    std::unique_ptr<parquet::PageWriter> m_writer;
    std::shared_ptr<parquet::Statistics> m_extremes;
    std::int64_t m_levels = 0;
    std::int64_t m_plainBytes = 0;
};

/// Returns the chunks' size before compression.
std::int64_t writeChunks(std::vector<Chunk> &chunks, parquet::RowGroupMetaDataBuilder &entry,
                         const std::shared_ptr<arrow::io::OutputStream> &output, Workers &workers)
{
    std::vector<std::pair<Chunk *, std::size_t>> tasks;
    for (Chunk &chunk : chunks) {
        for (std::size_t task = 0; task < chunk.tasks(); ++task)
            tasks.emplace_back(&chunk, task);
    }
    std::int64_t bytes = 0;
    workers.run([&](std::uint64_t index, std::size_t) -> std::optional<Commit> {
        if (index >= tasks.size())
            return std::nullopt;
        Chunk *chunk = tasks[index].first;
        const std::size_t task = tasks[index].second;
        return [&, chunk, task, pages = chunk->make(task)] {
            if (task == 0)
                chunk->begin(output, entry.NextColumnChunk());
            chunk->write(pages);
            if (task + 1 == chunk->tasks())
                bytes += chunk->end();
        };
    });
    return bytes;
}

} // namespace

RowGroups::RowGroups(Plan plan, std::shared_ptr<arrow::io::OutputStream> output, Job &job)
    : m_plan(std::move(plan))
    , m_output(std::move(output))
    , m_job(job)
    , m_memory(3 * bytesPerRowGroup / 2, 3 * bytesPerRowGroup / 2)
    , m_footer(parquet::FileMetaDataBuilder::Make(m_plan.footer->schema(), m_plan.properties))
{
    for (const Field &field : m_plan.schema.fields)
        m_fields.insert(m_fields.end(), field.sparse ? 2 : 1, &field);
    PARQUET_THROW_NOT_OK(m_output->Write(parquet::kParquetMagic, sizeof parquet::kParquetMagic));
}

std::shared_ptr<BatchLeaves> RowGroups::prepare(const Batch &batch, Column &scratch)
{
    auto leaves = std::make_shared<BatchLeaves>();
    if (const std::scoped_lock lock(m_spareMutex); !m_spare.empty()) {
        leaves = std::move(m_spare.back());
        m_spare.pop_back();
    }
    leaves->take(batch, *m_plan.footer->schema(), scratch);
    return leaves;
}

void RowGroups::add(std::shared_ptr<BatchLeaves> batch)
{
    m_bytes += batch->bytes() + m_fields.size() * sizeof(LeafValues);
    m_waiting.push_back(std::move(batch));
    if (m_bytes >= bytesPerRowGroup)
        writeGroup();
}

void RowGroups::finish()
{
    if (!m_waiting.empty())
        writeGroup();
    parquet::WriteFileMetaData(*m_footer->Finish(m_plan.footer->key_value_metadata()),
                               m_output.get());
}

void RowGroups::writeGroup()
{
    std::vector<Chunk> chunks;
    chunks.reserve(m_fields.size());
    for (std::size_t leaf = 0; leaf < m_fields.size(); ++leaf)
        chunks.emplace_back(*m_plan.footer->schema()->Column(int(leaf)), m_plan.codec);
    Workers workers(m_job, 0);
    workers.run([&](std::uint64_t leaf, std::size_t) -> std::optional<Commit> {
        if (leaf >= chunks.size())
            return std::nullopt;
        std::vector<LeafValues> values;
        values.reserve(m_waiting.size());
        for (const auto &batch : m_waiting)
            values.push_back((*batch)[leaf]);
        chunks[leaf].plan(std::move(values), m_fields[leaf]->labels);
        return Commit();
    });

    std::int64_t rows = 0;
    for (const auto &batch : m_waiting)
        rows += std::int64_t(batch->rows());
    parquet::RowGroupMetaDataBuilder &entry = *m_footer->AppendRowGroup();
    entry.set_num_rows(rows);
    entry.Finish(writeChunks(chunks, entry, m_output, workers));

    const std::scoped_lock lock(m_spareMutex);
    m_spare = std::exchange(m_waiting, {});
    m_bytes = 0;
}

} // namespace riffle::pq
