#pragma once

#include "core/source.h"

namespace riffle::fuzz {

/// Throws std::logic_error with `finding` unless the promise `holds`.
void require(bool holds, const char *finding);

/// Asks a source for all that a preview, a conversion and a shuffle do, and checks that the
/// answers agree. A table that unpacks to very many cells is left after its first ones.
void readEverything(Source &source);

} // namespace riffle::fuzz
