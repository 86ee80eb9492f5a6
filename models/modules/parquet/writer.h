#pragma once

#include "formats/format.h"

namespace riffle::pq {

Written write(Source &source, const QString &path, const WriteOptions &options, Job &job);

} // namespace riffle::pq
