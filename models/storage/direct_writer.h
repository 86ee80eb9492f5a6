#pragma once

#include "core/resources.h"
#include "storage/file.h"

#include <array>
#include <future>
#include <memory>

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
    struct alignas(4096) Block
    {
        std::array<char, blockSize> bytes;
    };

    void awaitLastBlock();

    File &m_file;
    Reservation m_memory{2 * blockSize, 2 * blockSize};
    std::unique_ptr<Block> m_filling = std::make_unique_for_overwrite<Block>();
    std::unique_ptr<Block> m_leaving = std::make_unique_for_overwrite<Block>();
    std::size_t m_filled = 0;
    std::future<void> m_written; ///< Last, so that it is awaited before the blocks go.
};

} // namespace riffle
