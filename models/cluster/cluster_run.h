#pragma once

#include "cluster/plan.h"

#include <variant>

// A run on a cluster is a series of rounds. In each, a scheduler has one task done for each piece
// of the table, anywhere and as often as it takes, and then asks the driver's process what comes
// next.

namespace riffle {

struct NextRound
{
    std::size_t round = 0;
    /// Its tasks print parcels, which are to be delivered to receiveRows().
    bool exchange = false;
};

struct ClusterReport
{
    std::uint64_t rowsRead = 0;
    std::uint64_t rowsSetAside = 0;
    std::uint64_t rowsWritten = 0;
    QList<Note> notes{};
    QJsonObject figures{}; ///< For Goal::Statistics.
};

/// Merges what the tasks of a round found; round 0 has none. At the end, it moves the result into
/// place. The plan's folder is the caller's to remove.
std::variant<NextRound, ClusterReport> finishRound(const ClusterPlan &plan, std::size_t round,
                                                   Job &job);

void runTask(const ClusterPlan &plan, std::size_t round, std::size_t piece, Job &job);
/// The second half of an exchange. The parcels come on standard input.
void receiveRows(const ClusterPlan &plan, std::size_t round, std::size_t piece, Job &job);

} // namespace riffle
