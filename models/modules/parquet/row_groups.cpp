#include "modules/parquet/row_groups.h"

#include "storage/system/pages.h"

#include <arrow/array/util.h>
#include <arrow/chunked_array.h>
#include <arrow/util/byte_size.h>
#include <parquet/exception.h>

namespace riffle::pq {

namespace {

/// Of values in memory. A row group is held until it is whole.
constexpr std::size_t bytesPerRowGroup = 32 * MiB;
constexpr int mostColumnsEncodedAtOnce = 128;

} // namespace

RowGroups::RowGroups(parquet::arrow::FileWriter &writer)
    : m_writer(writer)
    , m_memory(2 * bytesPerRowGroup, 2 * bytesPerRowGroup)
{
}

void RowGroups::add(const arrow::RecordBatch &batch)
{
    const bool wide = batch.num_columns() > mostColumnsEncodedAtOnce;
    if (m_bytes >= bytesPerRowGroup) {
        if (wide)
            finish();
        else
            PARQUET_THROW_NOT_OK(m_writer.NewBufferedRowGroup());
        returnFreeMemory();
        m_bytes = 0;
    }
    if (wide)
        m_waiting.push_back(batch.column_data());
    else
        PARQUET_THROW_NOT_OK(m_writer.WriteRecordBatch(batch));
    m_bytes += std::size_t(arrow::util::TotalBufferSize(batch));
}

void RowGroups::finish()
{
    if (m_waiting.empty())
        return;
    PARQUET_THROW_NOT_OK(m_writer.NewRowGroup());
    for (std::size_t column = 0; column < m_waiting.front().size(); ++column) {
        arrow::ArrayVector arrays;
        for (arrow::ArrayDataVector &batch : m_waiting)
            arrays.push_back(arrow::MakeArray(std::exchange(batch[column], nullptr)));
        PARQUET_THROW_NOT_OK(
            m_writer.WriteColumnChunk(std::make_shared<arrow::ChunkedArray>(std::move(arrays))));
    }
    m_waiting.clear();
}

} // namespace riffle::pq
