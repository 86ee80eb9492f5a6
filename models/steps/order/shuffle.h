#pragma once

#include "steps/shuffle_report.h"
#include "steps/step.h"

namespace riffle {

/// The input's rows in a uniformly random order, which depends on the seed and their number alone.
std::shared_ptr<Source> shuffled(std::shared_ptr<Source> input, Seed seed);

/// For what shuffled() returned, once all of it has been scanned.
std::optional<ShuffleReport> shuffleReportOf(const Source &source);

/// About how much a shuffle of the table would put on disk.
std::uint64_t shuffleSpillBytes(const Source &source);

} // namespace riffle
