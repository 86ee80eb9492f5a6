#pragma once

#include "core/job.h"
#include "storage/output_file.h"
#include "storage/spill_file.h"

namespace riffle {

/// A sparse float32 matrix as the .npz file that scipy.sparse.load_npz() reads.
/// It is gone unless committed.
class CsrWriter
{
public:
    CsrWriter(const QString &path, bool overwrite, std::uint64_t width);

    /// Adds rows. Row i holds the entries from `starts[i]` up to `starts[i + 1]`, and the first
    /// start is 0. One thread at a time.
    void append(std::span<const std::uint64_t> starts, std::span<const std::uint32_t> indices,
                std::span<const float> values);

    std::uint64_t rows() const { return m_rows; }
    void commit(Job &job);

private:
    QString m_path;
    OutputFile m_file;
    std::uint64_t m_width;
    std::uint64_t m_rows = 0;
    std::uint64_t m_entries = 0;
    SpillFile m_starts;
    SpillFile m_indices;
    SpillFile m_values;
};

} // namespace riffle
