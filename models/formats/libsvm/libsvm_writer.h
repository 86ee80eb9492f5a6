#pragma once

#include "formats/format.h"

namespace riffle::libsvm {

Written write(Source &source, const QString &path, const WriteOptions &options, Job &job);

} // namespace riffle::libsvm
