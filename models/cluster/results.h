#pragma once

#include "cluster/piece.h"
#include "statistics/summary.h"

// The last rounds of a run. Only the driver's process returns from these.

namespace riffle {

/// The basic figures of the whole table.
TableSummary summariseTogether(const std::shared_ptr<Piece> &piece, Job &job);

/// Has each task write its piece, and moves all parts to the output of `fitted`, with that recipe.
Written writeTogether(std::shared_ptr<Piece> piece, const Recipe &fitted, Rounds &rounds, Job &job);

} // namespace riffle
