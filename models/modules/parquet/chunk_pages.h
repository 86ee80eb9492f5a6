#pragma once

#include <parquet/column_page.h>
#include <parquet/column_reader.h>
#include <parquet/file_reader.h>

#include <deque>
#include <future>
#include <mutex>

namespace riffle::pq {

/// An open Parquet file, for any number of threads.
struct StoredFile
{
    std::shared_ptr<arrow::io::RandomAccessFile> bytes;
    parquet::ReaderProperties properties;
    std::unique_ptr<parquet::ParquetFileReader> reader;
};

/// The pages of a column without lists in one row group. Decoding them is sequential, but
/// decompressing them, which takes longer, is shared among the workers.
class ChunkPages
{
public:
    /// Pages that end before `firstRow` of the group are passed over.
    ChunkPages(const StoredFile &file, int group, int leaf, std::int64_t firstRow);

    /// Decompresses the pages with rows before `endRow` that no other thread has begun.
    void unpackUntil(std::int64_t endRow);
    /// For one thread at a time. Null after the last page.
    std::shared_ptr<parquet::Page> take();
    /// What the footer says of the chunk.
    std::unique_ptr<parquet::ColumnChunkMetaData> entry() const;
    /// How many rows the pages held that were passed over. Known once a data page was taken.
    std::int64_t rowsPassedOver();

private:
    using Page = std::shared_ptr<parquet::Page>;

    bool unpackOne(std::int64_t endRow);
    Page nextStored();
    Page unpacked(const Page &stored) const;
    void open();

    const StoredFile &m_file;
    const int m_group;
    const int m_leaf;
    const std::int64_t m_firstRow;
    std::mutex m_mutex;
    std::unique_ptr<parquet::PageReader> m_stored;
    arrow::Compression::type m_codec = arrow::Compression::UNCOMPRESSED;
    std::int64_t m_nextRow = 0;
    std::int64_t m_passedOver = 0;
    bool m_ended = false;
    std::deque<std::future<Page>> m_begun;
};

} // namespace riffle::pq
