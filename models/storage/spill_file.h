#pragma once

#include "storage/file.h"

#include <atomic>

namespace riffle {

/// Room on disk for what memory cannot hold, in resources().spillFolder. It has no name, so it is
/// gone with the object or the process. Any thread may call anything.
class SpillFile
{
public:
    SpillFile();

    /// Returns the offset at which the bytes are stored.
    std::uint64_t append(std::string_view bytes);
    /// Fills `out` with bytes whose append() has returned.
    void readAt(std::uint64_t offset, std::span<char> out) const;
    std::uint64_t size() const { return m_size; }

private:
    File m_file;
    std::atomic<std::uint64_t> m_size = 0;
};

} // namespace riffle
