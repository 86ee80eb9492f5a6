#pragma once

#include "core/source.h"
#include "formats/read_options.h"
#include "storage/input.h"

namespace riffle::hdf5 {

/// Every dataset and data frame, and each pair of inputs and labels as "train/inputs+labels".
/// A file that holds nothing but one pair lists only that.
QStringList listTables(const std::shared_ptr<Input> &input, Job &job);

/// The member may also be a group that holds one pair.
std::shared_ptr<Source> openTable(const std::shared_ptr<Input> &input, const ReadOptions &options,
                                  Job &job);

} // namespace riffle::hdf5
