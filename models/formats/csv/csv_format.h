#pragma once

#include "formats/format.h"

namespace riffle {

/// Reads delimited text of every dialect, and so takes any text for its own.
Format csvFormat();
Format tsvFormat();

} // namespace riffle
