#include "storage/system/pages.h"

#include <malloc.h>
#include <new>
#include <sys/mman.h>

namespace riffle {

Pages::Pages(std::size_t size, std::uint64_t expectedUse)
    : m_start(::mmap(nullptr, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))
    , m_size(size)
{
    if (m_start == MAP_FAILED)
        throw std::bad_alloc();
    if (expectedUse > 1 << 20)
        ::madvise(m_start, size, MADV_HUGEPAGE);
    ::madvise(m_start, size, MADV_DONTFORK);
}

Pages::~Pages()
{
    ::munmap(m_start, m_size);
}

void returnFreeMemory()
{
    ::malloc_trim(0);
}

} // namespace riffle
