#pragma once

#include "formats/format.h"

namespace riffle {

Format xlsxFormat();
/// Excel 97 to 2003.
Format xlsFormat();

} // namespace riffle
