#pragma once

#include "core/column.h"

namespace riffle {

/// Spells each cell as formatReal() does, many at a time. `texts` is sized for them.
void formatReals(const Column &values, Column &texts);

} // namespace riffle
