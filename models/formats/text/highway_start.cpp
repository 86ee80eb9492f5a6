#include <hwy/nanobenchmark.h>

/// As it is loaded, Highway calls this to time the clock for its own benchmarks, which Riffle never
/// runs. This definition takes the place of the library's, and spares every start 4 ms.
std::uint64_t hwy::platform::TimerResolution()
{
    return 0;
}
