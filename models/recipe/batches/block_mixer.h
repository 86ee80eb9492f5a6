#pragma once

#include "steps/step.h"

namespace riffle {

/// Hands over the records of a table that can be read from anywhere: its blocks in a random order,
/// and the rows of several blocks at a time mixed. A table of up to 16 MB is shuffled fully.
void mixBlocks(Source &table, std::uint64_t bytesPerRow, Seed seed, Job &job,
               const std::function<void(Records)> &take);

} // namespace riffle
