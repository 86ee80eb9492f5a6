#pragma once

#include "formats/format.h"

namespace riffle {

/// NumPy's .npy. A .npz is a zip of these, and is opened as any archive is.
Format npyFormat();

} // namespace riffle
