#include "modules/parquet/chunk_pages.h"

#include <arrow/memory_pool.h>
#include <arrow/util/compression.h>
#include <parquet/metadata.h>
#include <zstd.h>

namespace riffle::pq {

namespace {

/// Returns how many bytes it made.
std::int64_t decompress(arrow::Compression::type codec, std::span<const std::uint8_t> packed,
                        std::span<std::uint8_t> out)
{
    if (codec != arrow::Compression::ZSTD) {
        PARQUET_ASSIGN_OR_THROW(const std::int64_t made, parquet::GetCodec(codec)->Decompress(
                                                             std::ssize(packed), packed.data(),
                                                             std::ssize(out), out.data()));
        return made;
    }
    // Arrow makes a new context for each page, which takes longer than a small page does.
    thread_local const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    const std::size_t made =
        ZSTD_decompressDCtx(context.get(), out.data(), out.size(), packed.data(), packed.size());
    if (ZSTD_isError(made))
        throw parquet::ParquetException(ZSTD_getErrorName(made));
    return std::int64_t(made);
}

/// A page of `size` bytes, of which the first `plain` are stored as they are.
std::shared_ptr<arrow::Buffer> decompressed(const parquet::Page &page, std::int64_t size,
                                            std::int64_t plain, arrow::Compression::type codec)
{
    if (plain < 0 || plain > page.size() || plain > size)
        throw parquet::ParquetException("a page is shorter than its header says");
    PARQUET_ASSIGN_OR_THROW(std::shared_ptr<arrow::Buffer> whole,
                            arrow::AllocateBuffer(size, arrow::system_memory_pool()));
    const std::span packed(page.data(), std::size_t(page.size()));
    const std::span out(whole->mutable_data(), std::size_t(size));
    std::copy_n(packed.data(), plain, out.data());
    if (plain < size
        && decompress(codec, packed.subspan(plain), out.subspan(plain)) != size - plain)
        throw parquet::ParquetException("a page is shorter than its header says");
    return whole;
}

} // namespace

ChunkPages::ChunkPages(const StoredFile &file, int group, int leaf, std::int64_t firstRow)
    : m_file(file)
    , m_group(group)
    , m_leaf(leaf)
    , m_firstRow(firstRow)
{
}

void ChunkPages::unpackUntil(std::int64_t endRow)
{
    while (unpackOne(endRow)) {
    }
}

std::shared_ptr<parquet::Page> ChunkPages::take()
{
    std::unique_lock lock(m_mutex);
    while (m_begun.empty() && !m_ended) {
        const std::int64_t endRow = std::max(m_nextRow, m_firstRow) + 1;
        lock.unlock();
        unpackOne(endRow);
        lock.lock();
    }
    if (m_begun.empty())
        return nullptr;
    std::future<Page> page = std::move(m_begun.front());
    m_begun.pop_front();
    lock.unlock();
    return page.get();
}

std::unique_ptr<parquet::ColumnChunkMetaData> ChunkPages::entry() const
{
    return m_file.reader->metadata()->RowGroup(m_group)->ColumnChunk(m_leaf);
}

std::int64_t ChunkPages::rowsPassedOver()
{
    const std::scoped_lock lock(m_mutex);
    return m_passedOver;
}

/// A fault is kept for whoever takes the page, so that it is told at the right row.
bool ChunkPages::unpackOne(std::int64_t endRow)
{
    std::unique_lock lock(m_mutex);
    if (m_ended || m_nextRow >= endRow)
        return false;
    std::promise<Page> promise;
    m_begun.push_back(promise.get_future());
    try {
        m_ended = true;
        const Page stored = nextStored();
        m_ended = !stored;
        lock.unlock();
        promise.set_value(stored ? unpacked(stored) : nullptr);
    } catch (...) {
        promise.set_exception(std::current_exception());
    }
    return true;
}

ChunkPages::Page ChunkPages::nextStored()
{
    if (!m_stored)
        open();
    for (;;) {
        Page page = m_stored->NextPage();
        const auto *data = dynamic_cast<const parquet::DataPage *>(page.get());
        if (!data)
            return page;
        m_nextRow += data->num_values();
        if (m_nextRow > m_firstRow)
            return page;
        m_passedOver = m_nextRow;
    }
}

ChunkPages::Page ChunkPages::unpacked(const Page &stored) const
{
    if (m_codec == arrow::Compression::UNCOMPRESSED)
        return stored;
    if (const auto *page = dynamic_cast<const parquet::DataPageV1 *>(stored.get())) {
        return std::make_shared<parquet::DataPageV1>(
            decompressed(*page, page->uncompressed_size(), 0, m_codec), page->num_values(),
            page->encoding(), page->definition_level_encoding(), page->repetition_level_encoding(),
            page->uncompressed_size());
    }
    if (const auto *page = dynamic_cast<const parquet::DataPageV2 *>(stored.get())) {
        const std::int32_t defined = page->definition_levels_byte_length();
        const std::int32_t repeated = page->repetition_levels_byte_length();
        if (!page->is_compressed())
            return stored;
        return std::make_shared<parquet::DataPageV2>(
            decompressed(*page, page->uncompressed_size(), std::int64_t(defined) + repeated,
                         m_codec),
            page->num_values(), page->num_nulls(), page->num_rows(), page->encoding(), defined,
            repeated, page->uncompressed_size());
    }
    // Arrow does not tell a dictionary's size. Unless the compressed bytes do, it unpacks that page
    // itself.
    const auto &page = dynamic_cast<const parquet::DictionaryPage &>(*stored);
    if (const auto size = ZSTD_getFrameContentSize(page.data(), std::size_t(page.size()));
        m_codec == arrow::Compression::ZSTD && size <= INT32_MAX
        && ZSTD_findFrameCompressedSize(page.data(), std::size_t(page.size()))
               == std::size_t(page.size())) {
        return std::make_shared<parquet::DictionaryPage>(
            decompressed(page, std::int64_t(size), 0, m_codec), page.num_values(), page.encoding());
    }
    return m_file.reader->RowGroup(m_group)->GetColumnPageReader(m_leaf)->NextPage();
}

/// Told that the pages are not compressed, Arrow checks them and hands them over as they are.
void ChunkPages::open()
{
    const auto chunk = entry();
    m_codec = chunk->compression();
    std::int64_t start = chunk->data_page_offset();
    if (chunk->has_dictionary_page() && chunk->dictionary_page_offset() > 0)
        start = std::min(start, chunk->dictionary_page_offset());
    parquet::ReaderProperties properties = m_file.properties;
    ARROW_SUPPRESS_DEPRECATION_WARNING // Its successor is not in Arrow before version 25.
        m_stored = parquet::PageReader::Open(
            properties.GetStream(m_file.bytes, start, chunk->total_compressed_size()),
            chunk->num_values(), arrow::Compression::UNCOMPRESSED, properties);
    ARROW_UNSUPPRESS_DEPRECATION_WARNING
}

} // namespace riffle::pq
