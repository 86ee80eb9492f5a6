#pragma once

#include "formats/format.h"

namespace riffle::avro {

enum class Encoding : std::uint8_t { Binary, Json };

Written write(Source &source, const QString &path, Encoding encoding, const WriteOptions &options,
              Job &job);

} // namespace riffle::avro
