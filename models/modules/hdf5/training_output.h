#pragma once

#include "formats/hdf5/training_file.h"

namespace riffle::hdf5 {

std::unique_ptr<TrainingFile> createTrainingFile(const QString &path, bool overwrite,
                                                 const TrainingLayout &layout, Job &job);

} // namespace riffle::hdf5
