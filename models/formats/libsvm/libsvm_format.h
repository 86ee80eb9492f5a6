#pragma once

#include "formats/format.h"

namespace riffle {

/// The sparse text format of LIBSVM and SVMlight.
Format libsvmFormat();

} // namespace riffle
