#pragma once

#include "formats/format.h"

namespace riffle {

/// The binary container.
Format avroFormat();
/// The JSON encoding, with the schema on the first line.
Format avroJsonFormat();

} // namespace riffle
