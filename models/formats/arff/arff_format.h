#pragma once

#include "formats/format.h"

namespace riffle {

/// Weka's attribute-relation file format.
Format arffFormat();

} // namespace riffle
