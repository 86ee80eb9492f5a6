#pragma once

#include "core/source.h"

namespace riffle {

/// Reads the source now and keeps its values, in memory and then on disk, so that further scans
/// parse and compute nothing. The batches are the same; the cells' spelling is lost.
std::shared_ptr<Source> storedCopy(const std::shared_ptr<Source> &source, Job &job);

/// The same, unless the table is too large for that to pay: then it is settled and returned itself.
std::shared_ptr<Source> copyIfItPays(std::shared_ptr<Source> source, Job &job);

} // namespace riffle
