#pragma once

#include "formats/format.h"

namespace riffle {

/// Reads a table, a view or the result of ReadOptions::query, and writes a database of one table.
Format sqliteFormat();

} // namespace riffle
