#pragma once

#include "core/source.h"

namespace riffle {

/// Reads the source now and keeps its values, in memory and then on disk, so that further scans
/// parse and compute nothing. The batches are the same; the cells' spelling is lost.
std::shared_ptr<Source> storedCopy(const std::shared_ptr<Source> &source, Job &job);

/// The same, but made by the first scan, which must be the only call until it ends and may throw
/// GuessRevised. A table that is too large for a copy to pay is settled and returned itself.
std::shared_ptr<Source> copyIfItPays(std::shared_ptr<Source> source, Job &job);

} // namespace riffle
