#pragma once

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace riffle::pq {

/// Arrow's aligned buffers leave holes in glibc's heap that later ones do not fit, and that would
/// stay resident. To be called every few dozen megabytes.
inline void returnFreeMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace riffle::pq
