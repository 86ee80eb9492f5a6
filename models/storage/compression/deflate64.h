#pragma once

#include "storage/inputs/spool.h"

namespace riffle {

/// Zip's method 9, which Windows uses for large files and no packaged library reads. It is
/// RFC 1951 with a 64 kB window, two more distance codes and 16 extra bits on the last length code.
std::unique_ptr<Decoder> deflate64Decoder(std::shared_ptr<Input> packed);

} // namespace riffle
