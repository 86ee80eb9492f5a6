#pragma once

#include "core/source.h"

namespace riffle {

struct CellPlace
{
    std::uint64_t row = 0;
    std::size_t column = 0;

    auto operator<=>(const CellPlace &) const = default;
};

struct Search
{
    QString text;
    /// Forwards the search begins with this cell, backwards with the one before it.
    CellPlace start{};
    bool backwards = false;
    std::uint64_t rowLimit = UINT64_MAX; ///< See Dataset::rowLimit().
};

/// The nearest cell that contains the text in any case, going round the table's end if need be.
std::optional<CellPlace> findCell(Source &source, Job &job, const Search &search);

} // namespace riffle
