#pragma once

#include "workspace/dataset.h"

namespace riffle {

/// "Text, comma delimiter  ·  header row  ·  UTF-8"
QString describeReading(const Dataset &dataset);

} // namespace riffle
