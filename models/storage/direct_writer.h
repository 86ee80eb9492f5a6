#pragma once

#include "core/resources.h"
#include "storage/file.h"
#include "storage/system/pages.h"

#include <future>

namespace riffle {

/// Appends to a file past the page cache, from a thread of its own. For a large file that must be
/// synced anyway, that takes a fraction of the processor time.
class DirectWriter
{
public:
    static constexpr std::size_t blockSize = 4 * MiB;

    /// The file is in direct mode, and its length a multiple of the block size.
    explicit DirectWriter(File &file);

    void write(std::string_view bytes);
    /// Writes what is left, and ends the file's direct mode.
    void finish();

private:
    void awaitLastBlock();

    File &m_file;
    Reservation m_memory{2 * blockSize, 2 * blockSize};
    /// A disk takes huge pages in fewer pieces, and so up to twice as fast.
    Pages m_blocks{2 * blockSize};
    char *m_filling = m_blocks.data();
    char *m_leaving = m_blocks.data() + blockSize;
    std::size_t m_filled = 0;
    std::future<void> m_written; ///< Last, so that it is awaited before the blocks go.
};

} // namespace riffle
