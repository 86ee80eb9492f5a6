#pragma once

#include "steps/join/joined_batch.h"
#include "steps/join/matches.h"

namespace riffle {

/// The rows of one batch of a join.
struct PairedRows
{
    Buffer<RecordPair> pairs;
    HeldRuns leftRuns;
    HeldRuns rightRuns;
};

/// One pass over the rows of a join, in the left table's order.
class Pairing
{
public:
    virtual ~Pairing() = default;

    /// Adds the next batch's pairs to `rows`, which is empty; none at the end.
    virtual void pairNext(PairedRows &rows) = 0;
};

/// What is assumed about two tables' keys, from the most to the least.
enum class Alignment : std::uint8_t {
    Rising, ///< Equal row for row, and rising, which shows that none is repeated.
    Unique, ///< Equal row for row, and none repeated.
    None,
};

/// Thrown by a pairing whose tables are not aligned as assumed, at the latest at their end.
struct Misaligned
{
    Alignment atMost;
};

std::unique_ptr<Pairing> pairByPosition(const JoinPlan &plan, Job &job);
std::unique_ptr<Pairing> pairInLockstep(const JoinPlan &plan, Alignment assumed, Job &job);
std::unique_ptr<Pairing> pairByMatches(const JoinPlan &plan, const Matches &matches, Job &job);

} // namespace riffle
