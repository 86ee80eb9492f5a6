#pragma once

#include "steps/join/joined_batch.h"

namespace riffle {

/// One record for each pair: a line of text where the plan allows, or else both records as they
/// are.
Records joinRecords(const JoinPlan &plan, std::span<const RecordPair> pairs, Column &scratch);

/// The inverse, except that the right record's keys may come back empty.
RecordPair splitJoinedRecord(const JoinPlan &plan, std::string_view record, Arena &arena);

} // namespace riffle
