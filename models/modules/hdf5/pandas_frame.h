#pragma once

#include "formats/arrays/array_source.h"
#include "modules/hdf5/input_file.h"

namespace riffle::hdf5 {

/// Whether pandas wrote the group.
bool isPandasGroup(const InputFile &file, const QString &group);

/// Adds a data frame's columns to the table. Frames with pickled parts are an error that says so.
void addPandasFrame(const InputFile &file, const QString &group, ArrayTable &table, Job &job);

} // namespace riffle::hdf5
