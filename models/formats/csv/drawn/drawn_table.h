#pragma once

#include "formats/read_options.h"
#include "storage/input.h"

namespace riffle::csv {

/// Turns UTF-8 text that holds a Drawing into delimited text, line for line, and sets the options
/// that read it. Other text is returned as it is, and so is any for which another delimiter is
/// chosen.
std::shared_ptr<Input> undrawn(std::shared_ptr<Input> input, ReadOptions &options, Job &job);

} // namespace riffle::csv
