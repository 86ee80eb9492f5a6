#include "formats/parquet/parquet_format.h"
#include "modules/parquet/reader.h"
#include "modules/parquet/writer.h"

extern "C" const void *riffleModule()
{
    // Arrow's libraries stay loaded, and their pages count against the budget.
    static const riffle::Reservation libraries(48 * riffle::MiB, 48 * riffle::MiB);
    static const riffle::ParquetModule module{riffle::pq::open, riffle::pq::write};
    return &module;
}
