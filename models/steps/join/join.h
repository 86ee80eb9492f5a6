#pragma once

#include "core/source.h"

namespace riffle {

/// How the rows of one side of a join fared.
struct JoinSide
{
    QString name{};
    std::uint64_t rows = 0;
    std::uint64_t matched = 0;

    std::uint64_t unmatched() const { return rows - matched; }
};

struct JoinReport
{
    JoinSide left{};
    JoinSide right{};
    std::uint64_t rows = 0; ///< In the result.
    /// Unmatched rows on the left whose keys would match if trimmed or read as numbers.
    std::uint64_t nearMisses = 0;
    QString nearMissExample{};
    bool inLockstep = false; ///< The tables were aligned row for row.
    std::uint64_t spilledBytes = 0;

    /// A sentence with the counts, which is also among the result's notes.
    QString text() const;
};

/// For the result of a join step, once all of it has been scanned.
std::optional<JoinReport> joinReportOf(const Source &source);

} // namespace riffle
