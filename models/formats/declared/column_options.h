#pragma once

#include "core/source.h"
#include "formats/read_options.h"

namespace riffle {

/// Gives a source whose format declares its own types the names, types and missing marks that the
/// user chose, and adds the options to its fingerprint.
std::shared_ptr<Source> withColumnOptions(std::shared_ptr<Source> source,
                                          const ReadOptions &options);

} // namespace riffle
