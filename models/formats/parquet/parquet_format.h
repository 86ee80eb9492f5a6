#pragma once

#include "formats/format.h"

namespace riffle {

/// What the Parquet module offers.
struct ParquetModule
{
    decltype(Format::open) open;
    decltype(Format::write) write;
};

Format parquetFormat();

} // namespace riffle
