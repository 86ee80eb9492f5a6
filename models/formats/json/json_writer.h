#pragma once

#include "formats/format.h"

namespace riffle::json {

/// Writes one object a line.
Written write(Source &source, const QString &path, const WriteOptions &options, Job &job);

} // namespace riffle::json
