#pragma once

#include "core/source.h"

namespace riffle {

/// Where consecutive rows lie in a file: the size of each in 32 bits, and then their records.
struct SizedRecords
{
    std::uint64_t firstRow = 0;
    std::size_t rows = 0;
    std::uint64_t offset = 0;
    std::size_t bytes = 0;
};

/// Scans rows that are stored so. `read` fills the bytes of a block, and `source` unpacks them.
void scanSizedRecords(const Source &source, std::span<const SizedRecords> blocks, Job &job,
                      const Scan &scan, const Visitor &visit,
                      const std::function<void(const SizedRecords &, Bytes &)> &read);

} // namespace riffle
