#pragma once

#include "core/resources.h"

#include <arrow/record_batch.h>
#include <parquet/arrow/writer.h>

namespace riffle::pq {

/// Gathers batches into the row groups of a file.
///
/// Arrow takes up to a megabyte for each column that it is encoding. So the batches of a wide table
/// wait as they are, and a whole group is encoded one column after another.
class RowGroups
{
public:
    explicit RowGroups(parquet::arrow::FileWriter &writer);

    void add(const arrow::RecordBatch &batch);
    /// Writes what is still waiting.
    void finish();

private:
    parquet::arrow::FileWriter &m_writer;
    Reservation m_memory;
    std::vector<arrow::ArrayDataVector> m_waiting; ///< By batch and column.
    std::size_t m_bytes = 0;
};

} // namespace riffle::pq
