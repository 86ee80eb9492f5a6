#pragma once

#include <clocale>
#include <csignal>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace riffle {

/// What both programs do once their application object exists, before any thread starts.
inline void startUp()
{
    // Qt adopts the user's locale, in which C libraries may read 1.5 as 1.
    std::setlocale(LC_NUMERIC, "C");
    // A write past the limit on file size then fails like any other, and the job cleans up.
    std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Workers free and allocate block-sized buffers all the time. By default each would be mapped
    // afresh, and its pages faulted in again.
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

} // namespace riffle
