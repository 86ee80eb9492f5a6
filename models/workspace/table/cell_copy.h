#pragma once

#include "core/source.h"

namespace riffle {

/// Adjoining cells. Each range runs up to but not including its end.
struct CellBlock
{
    std::uint64_t firstRow = 0;
    std::uint64_t endRow = 0;
    std::size_t firstColumn = 0;
    std::size_t endColumn = 0;
};

/// The cells in full, tab-separated and quoted as spreadsheets paste them; a single cell as it is.
/// More text than a clipboard should hold is an error.
QString copiedText(Source &source, Job &job, const CellBlock &block, bool withNames);

} // namespace riffle
