#pragma once

#include "core/source.h"
#include "formats/read_options.h"
#include "storage/input.h"

namespace riffle::csv {

/// Opens delimited text of any dialect. `blockBytes` overrides the size of the blocks it is read
/// in, which changes no row.
std::shared_ptr<Source> open(std::shared_ptr<Input> input, const ReadOptions &options, Job &job,
                             std::size_t blockBytes = 0);

} // namespace riffle::csv
