#pragma once

#include "formats/format.h"

namespace riffle {

/// HDF5. The work is done in a module, since libhdf5 brings some thirty libraries with it and
/// loading them would double the time that the programs take to start.
Format hdf5Format();

} // namespace riffle
