#pragma once

#include "core/buffer.h"

#include <cstdint>

namespace riffle {

/// Where consecutive rows lie in a file: the size of each in 32 bits, and then their records.
struct SizedRecords
{
    std::uint64_t firstRow = 0;
    std::size_t rows = 0;
    std::uint64_t offset = 0;
    std::size_t bytes = 0;

    /// Views of the records, given the bytes that were read from there.
    Buffer<std::string_view> recordsIn(const Bytes &read) const
    {
        Buffer<std::string_view> records;
        const char *next = read.data() + rows * sizeof(std::uint32_t);
        for (const std::uint32_t size :
             std::span(reinterpret_cast<const std::uint32_t *>(read.data()), rows))
            records.append({std::exchange(next, next + size), size});
        return records;
    }
};

} // namespace riffle
