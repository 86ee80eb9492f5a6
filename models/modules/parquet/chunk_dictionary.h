#pragma once

#include "modules/parquet/leaf_values.h"

#include <optional>

namespace riffle::pq {

/// A leaf's values in one row group, as numbers of the few that differ.
struct ChunkDictionary
{
    Bytes entries{}; ///< In Parquet's plain encoding.
    std::size_t size = 0;
    Buffer<std::uint16_t> codes{};
};

/// Nothing where too many values differ for a dictionary to pay. It starts with the `declared`
/// labels, so that readers find a category's order and its unused labels.
std::optional<ChunkDictionary> dictionaryOf(std::span<const LeafValues> chunk,
                                            parquet::Type::type physical,
                                            const std::vector<std::string> &declared);

} // namespace riffle::pq
