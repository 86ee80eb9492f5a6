#pragma once

#include "formats/format.h"
#include "formats/hdf5/training_file.h"

namespace riffle {

/// What the HDF5 module offers.
struct Hdf5Module
{
    decltype(Format::members) members;
    decltype(Format::open) open;
    decltype(Format::write) write;
    decltype(&TrainingFile::create) createTrainingFile;
};

} // namespace riffle
