#pragma once

#include "core/resources.h"
#include "storage/file.h"
#include "storage/system/pages.h"

#include <array>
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
    /// One fills while one is written and the next waits its turn, so that the disk never idles.
    static constexpr std::size_t blocks = 3;

    char *filling() const { return m_blocks.data() + m_filling * blockSize; }
    void sendBlock();

    File &m_file;
    Reservation m_memory{blocks * blockSize, blocks *blockSize};
    /// A disk takes huge pages in fewer pieces, and so up to twice as fast.
    Pages m_blocks{blocks * blockSize};
    std::size_t m_filling = 0;
    std::size_t m_filled = 0;
    /// Last, so that they are awaited before the blocks go.
    std::array<std::shared_future<void>, blocks> m_written;
};

} // namespace riffle
