#pragma once

#include "formats/arrays/array.h"

namespace riffle {

/// The same array. If it is a compressed file, a thread of its own starts to unpack it now, and
/// stays up to 20 MiB ahead of the first pass. Only one core can follow a compressed stream, and it
/// is quickest when it does nothing else.
Array unpackedAhead(Array array);

} // namespace riffle
