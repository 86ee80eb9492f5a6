#pragma once

#include "core/source.h"
#include "formats/read_options.h"
#include "storage/input.h"

namespace riffle::sqlite {

/// The result of the options' query or else their member. Types come from the values.
std::shared_ptr<Source> openTableOrQuery(Input &input, const ReadOptions &options, Job &job);

} // namespace riffle::sqlite
