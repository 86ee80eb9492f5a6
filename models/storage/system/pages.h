#pragma once

#include <cstddef>
#include <cstdint>

namespace riffle {

/// One stretch of address space, of which only what is touched takes memory. Unlike the heap's, it
/// can have huge pages, and it goes back to the system when it is let go.
class Pages
{
public:
    /// A huge page takes milliseconds to clear, which a job with little `expectedUse` is spared.
    explicit Pages(std::size_t size, std::uint64_t expectedUse = UINT64_MAX);
    Pages(const Pages &) = delete;
    ~Pages();

    char *data() const { return static_cast<char *>(m_start); }

private:
    void *m_start;
    std::size_t m_size;
};

/// Aligned buffers leave holes in the heap that later ones do not fit, and that would stay
/// resident. For those who free many, to be called every few dozen megabytes.
void returnFreeMemory();

} // namespace riffle
