#pragma once

#include "core/buffer.h"

#include <cstdint>

// Parquet stores levels and dictionary codes as runs, each of one repeated number or of numbers
// packed into `width` bits, which is 16 at the most here.

namespace riffle::pq {

void appendRepeated(std::uint16_t number, std::size_t count, int width, Bytes &out);

/// Eight numbers take `width` bytes. The last eight are filled up with zeros.
void appendBits(std::span<const std::uint16_t> numbers, int width, Bytes &out);

/// For the same reason, only the last run of a stream may be a packed one of any length.
void appendLastRun(std::span<const std::uint16_t> numbers, int width, Bytes &out);

} // namespace riffle::pq
