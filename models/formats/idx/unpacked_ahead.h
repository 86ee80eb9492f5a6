#pragma once

#include "formats/arrays/array.h"

namespace riffle {

/// The same array. If it is a small compressed file, such as MNIST's test images, a thread of its
/// own starts to unpack it into memory now. Only one core can follow a compressed stream, so the
/// training images leave another one free meanwhile.
Array unpackedAhead(Array array);

} // namespace riffle
