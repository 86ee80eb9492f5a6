#pragma once

#include "core/source.h"
#include "steps/parts.h"

namespace riffle {

/// The rows of those parts.
std::shared_ptr<Source> rowsOfParts(std::shared_ptr<Source> table, const QList<Part> &parts,
                                    Job &job);

/// The table without a split's column.
std::shared_ptr<Source> withoutParts(std::shared_ptr<Source> table);

} // namespace riffle
