#pragma once

#include "formats/open_source.h"
#include "formats/opening/many_files.h"

// The stages of openSource(), for a table whose parts are read by different processes.

namespace riffle {

struct TableParts
{
    std::vector<TablePart> parts{}; ///< At least one.
    /// The spec's, and the spelling of dates and numbers that the files agree on.
    ReadOptions options{};
};

TableParts findParts(const SourceSpec &spec, Job &job);

/// Opens the part of that TablePart::file and name, given TableParts::options.
std::shared_ptr<Source> openPart(const QString &file, const QString &name,
                                 const ReadOptions &options, Job &job);

} // namespace riffle
