#pragma once

#include "cli/frame/arguments.h"
#include "formats/read_options.h"

namespace riffle::cli {

/// Declares a flag for every read option.
void declareReadingFlags(Arguments arguments, ReadOptions &options);

/// The flags that make a Fix's change, as one would type them in a shell.
QString flagsFor(const QJsonObject &change);

} // namespace riffle::cli
