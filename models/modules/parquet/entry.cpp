#include "formats/parquet/parquet_format.h"
#include "modules/parquet/reader.h"
#include "modules/parquet/writer.h"

extern "C" const void *riffleModule()
{
    static const riffle::ParquetModule module{riffle::pq::open, riffle::pq::write};
    return &module;
}
