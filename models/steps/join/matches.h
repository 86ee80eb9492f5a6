#pragma once

#include "steps/join/join.h"
#include "steps/join/join_plan.h"
#include "steps/spill/sorted_entries.h"

#include <future>

namespace riffle {

/// The right table's records, in the order of the left rows that they match.
struct Matches
{
    /// The key is the left row's number; in a full join, those past the last are unmatched right
    /// rows. The payload is the right row's number, big-endian, and then its record.
    std::unique_ptr<SortedEntries> entries;
    JoinReport report;
    /// Closing a large temporary file takes a while, and need not hold up the result.
    std::future<void> closing;
};

/// Reads both tables. Of the left one, only the keys travel through partitions.
Matches findMatches(const JoinPlan &plan, Job &job);

} // namespace riffle
