#pragma once

#include "formats/format.h"

namespace riffle::csv {

/// Writes delimited text with RFC 4180 quoting. Cells keep the spelling they have in the source,
/// and a tensor becomes one column for each element. `delimiter` is the format's own.
Written write(Source &source, const QString &path, char delimiter, const WriteOptions &options,
              Job &job);

} // namespace riffle::csv
