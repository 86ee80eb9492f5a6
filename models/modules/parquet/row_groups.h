#pragma once

#include "core/job.h"
#include "core/resources.h"
#include "modules/parquet/leaf_values.h"

#include <parquet/metadata.h>

#include <mutex>

namespace riffle::pq {

/// Gathers batches into the row groups of a file. Arrow's own writer encodes a column on one
/// thread, a value at a time, so the pages are made here on all workers. Arrow frames them and
/// lists them.
class RowGroups
{
public:
    struct Plan
    {
        const Schema &schema;
        /// That of a file of the same columns without rows.
        std::shared_ptr<parquet::FileMetaData> footer;
        std::shared_ptr<parquet::WriterProperties> properties;
        arrow::Compression::type codec;
    };

    RowGroups(Plan plan, std::shared_ptr<arrow::io::OutputStream> output, Job &job);

    /// On any worker.
    std::shared_ptr<BatchLeaves> prepare(const Batch &batch, Column &scratch);
    /// In the order of the rows.
    void add(std::shared_ptr<BatchLeaves> batch);
    /// Writes what is still waiting, and the footer.
    void finish();

private:
    void writeGroup();

    Plan m_plan;
    std::shared_ptr<arrow::io::OutputStream> m_output;
    Job &m_job;
    Reservation m_memory;
    std::unique_ptr<parquet::FileMetaDataBuilder> m_footer;
    std::vector<const Field *> m_fields; ///< Of each leaf.
    std::vector<std::shared_ptr<BatchLeaves>> m_waiting;
    std::size_t m_bytes = 0;
    std::mutex m_spareMutex;
    std::vector<std::shared_ptr<BatchLeaves>> m_spare;
};

} // namespace riffle::pq
