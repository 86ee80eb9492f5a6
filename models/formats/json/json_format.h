#pragma once

#include "formats/format.h"

namespace riffle {

/// JSON Lines. It also reads an array of objects, and objects that take several lines.
Format jsonLinesFormat();

} // namespace riffle
