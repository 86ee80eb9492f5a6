#pragma once

#include "core/source.h"
#include "statistics/summary.h"

namespace riffle {

/// Receives partial summaries, one call at a time, on any thread.
using SnapshotHandler = std::function<void(TableSummary)>;

/// Reads the whole source, which settles its schema. The result is the same at any thread count
/// and budget. Naming the job's stage is left to the caller.
///
/// `onSnapshot` is called once an `interval` while there is something new, and once
/// more with all that was read before Cancelled is thrown.
TableSummary summarise(Source &source, Job &job, const SummaryOptions &options = {},
                       const SnapshotHandler &onSnapshot = {},
                       std::chrono::milliseconds interval = std::chrono::milliseconds(75));

/// The complete summary that cacheSummary() stored for the same Source::fingerprint() and options.
std::optional<TableSummary> cachedSummary(const QByteArray &fingerprint,
                                          const SummaryOptions &options = {});
/// Take the fingerprint before the scan. Does nothing if it is empty, if the cache is not writable,
/// or for a summary of sparse features.
void cacheSummary(const QByteArray &fingerprint, const TableSummary &summary);

} // namespace riffle
