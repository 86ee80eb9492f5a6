#pragma once

#include "formats/format.h"

namespace riffle::pq {

std::shared_ptr<Source> open(const std::shared_ptr<Input> &input, const ReadOptions &options,
                             Job &job);

} // namespace riffle::pq
