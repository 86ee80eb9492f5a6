#pragma once

#include "formats/arrays/array_source.h"
#include "formats/read_options.h"

namespace riffle {

/// Where the labels of an array with `rank` dimensions are written: "train-images-idx3-ubyte.gz"
/// gives "train-labels-idx1-ubyte.gz", and "digits.npy" gives "digits-labels.npy".
QString labelPathFor(const QString &path, std::size_t rank);

/// "X_train.npy" gives "y_train.npy" and "Y_train.npy". None for a name without that X.
QStringList targetNamesFor(const QString &inputs);

using OpenArray = std::function<Array(const std::shared_ptr<Input> &, Job &)>;

/// A file that holds one array, together with the label file that the options name or that lies
/// beside it under the name that labelPathFor() gives.
ArrayTable withLabelFile(const std::shared_ptr<Input> &input, const QString &format,
                         const ReadOptions &options, const OpenArray &open, Job &job);

/// A wrong call when `output`, or the label file that would go beside it, is the source's label
/// file.
void requireLabelsKept(const Source &source, const QString &output);

} // namespace riffle
