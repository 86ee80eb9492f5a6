#pragma once

#include "steps/row_sample.h"

namespace riffle {

/// The rows on one side of a shuffle.
struct RowTally
{
    std::uint64_t rows = 0;
    std::uint64_t checksum = 0; ///< The sum of the rows' hashes, which no order changes.
    RowSample sample{};

    /// Sixteen hexadecimal digits.
    QString checksumText() const { return QStringLiteral("%1").arg(checksum, 16, 16, QChar(u'0')); }
};

struct ShuffleReport
{
    RowTally before;
    RowTally after;
    std::uint64_t spilledBytes = 0; ///< 0 when the budget held all the rows.
};

} // namespace riffle
