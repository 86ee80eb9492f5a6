#pragma once

#include "core/buffer.h"
#include "core/job.h"
#include "modules/hdf5/output_driver.h"

namespace riffle::hdf5 {

/// An HDF5 file with the marks that PyTables gives its own. It is gone unless committed.
class Output
{
public:
    Output(const QString &path, bool overwrite, const QString &title);

    const QString &name() const { return m_name; }
    hid_t root() const { return m_root; }
    void addGroup(const QString &name, const QString &title);
    void requireWritten() const { m_driver.requireWritten(); }
    /// Every array must be finished.
    void commit();

private:
    QString m_name;
    OutputFile m_file;
    OutputDriver m_driver{m_file};
    Handle m_root;
};

/// What an extendable dataset is made of.
struct DatasetPlan
{
    QString path;
    QString title;
    Handle type;
    std::vector<std::size_t> cellShape{};
    bool compress = false;
};

/// A dataset that grows a chunk at a time, bypassing the library's own cache and compression.
class GrowingDataset
{
public:
    GrowingDataset(Output &output, DatasetPlan plan, Job &job);

    /// Whole rows. One thread at a time.
    void append(std::string_view rows);
    /// Writes what is left, and hands over the dataset for further attributes.
    Handle finish();

private:
    void create();
    void writeChunks(std::string_view chunks);
    void writeChunk(std::string_view stored);
    std::size_t chunkBytes() const { return m_chunkRows * m_rowBytes; }

    Output &m_output;
    DatasetPlan m_plan;
    Job &m_job;
    std::size_t m_rowBytes = 0;
    std::size_t m_chunkRows = 0;
    std::uint64_t m_rows = 0;
    std::uint64_t m_chunks = 0;
    Bytes m_pending;
    Handle m_dataset; ///< Made with the first chunk, so that a small table gets a small chunk.
};

} // namespace riffle::hdf5
