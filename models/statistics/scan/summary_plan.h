#pragma once

#include "core/source.h"
#include "statistics/sketches/value_profile.h"

#include <atomic>

namespace riffle {

/// What a summary is to hold, settled before the scan.
struct SummaryPlan
{
    SummaryPlan(const Source &source, const SummaryOptions &options);

    /// The most classes that the totals can be split into.
    std::size_t mostClasses() const;
    /// The first row count after `rows` at which the trace has a point. They thin out
    /// geometrically, so the trace stays short however long the table is.
    std::uint64_t traceMarkAfter(std::uint64_t rows) const;
    /// About the most that the running summary and its snapshots take.
    std::size_t bytes() const;
    /// The same for what one worker holds.
    std::size_t bytesPerWorker() const;
    /// Throws the error for a class column with too many values.
    [[noreturn]] void refuseClasses() const;

    SummaryOptions options;
    QString sourceName;
    std::shared_ptr<const Schema> schema;
    std::optional<std::size_t> weight{};
    std::optional<std::size_t> by{};
    ProfileSize profile;
    int traceBits = 1; ///< The significant bits of a trace mark.
    /// For each column, whether its values are to be counted. A basic summary counts only text,
    /// and stops once that is no category.
    std::vector<std::atomic<bool>> counting;
};

} // namespace riffle
