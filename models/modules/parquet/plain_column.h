#pragma once

#include "core/column.h"
#include "modules/parquet/chunk_pages.h"

#include <parquet/arrow/schema.h>

namespace riffle::pq {

/// Whether the field's stored values are the column's as they are: most numbers, dates and text.
/// Those are decoded straight into a Column, and all others by way of an Arrow array.
bool isPlain(const parquet::arrow::SchemaField &stored, const parquet::FileMetaData &file,
             Type type);

/// Cells, and the pages that their text lies in.
struct PlainCells
{
    Column column;
    std::vector<std::shared_ptr<parquet::Page>> pages;
};

/// One plain column in one row group. Text stays valid for as long as this does.
class PlainColumn
{
public:
    PlainColumn(const StoredFile &file, int group, int leaf, std::int64_t firstRow);

    ChunkPages &pages() { return m_pages; }
    /// One thread at a time, and never an earlier row than the last call left off at.
    void read(std::int64_t firstRow, std::size_t rows, Type type, PlainCells &out);

private:
    class Pager;

    template<typename Stored, typename Cell>
    void decode(std::int64_t firstRow, Buffer<Cell> &cells, PlainCells &out);

    void makeDecoder();
    void keepLow32Bits(Buffer<std::int64_t> &integers) const;

    const parquet::ColumnDescriptor *m_description;
    std::optional<parquet::ColumnDescriptor> m_widened;
    ChunkPages m_pages;
    std::shared_ptr<parquet::Page> m_page; ///< The one that is being decoded.
    std::shared_ptr<parquet::ColumnReader> m_decoder;
    std::int64_t m_nextRow = 0;
};

} // namespace riffle::pq
