#pragma once

#include "formats/format.h"

namespace riffle::hdf5 {

/// Images or labelled inputs that are exact as float32 get the layout for training, under /train.
/// Any other table keeps its types, as the dataset /table.
Written writeTable(Source &source, const QString &path, const WriteOptions &options, Job &job);

} // namespace riffle::hdf5
