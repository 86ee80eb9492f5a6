#pragma once

#include "core/source.h"
#include "formats/read_options.h"
#include "storage/input.h"

namespace riffle::json {

/// `blockBytes` overrides the size of the blocks that the file is read in, which changes no row.
std::shared_ptr<Source> open(std::shared_ptr<Input> input, const ReadOptions &options, Job &job,
                             std::size_t blockBytes = 0);

} // namespace riffle::json
