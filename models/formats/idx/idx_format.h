#pragma once

#include "formats/format.h"

namespace riffle {

/// The format of MNIST: a type, dimensions and big-endian numbers, with labels in a second file.
Format idxFormat();

} // namespace riffle
