#pragma once

#include "formats/format.h"

namespace riffle::arff {

Written write(Source &source, const QString &path, const WriteOptions &options, Job &job);

} // namespace riffle::arff
