#pragma once

#include "formats/open_source.h"

namespace riffle {

// The files that go with a table's training rows, found by their names. See also testPartner().

/// Test rows to be read as the training rows are. Where those name their label file, these get the
/// one named alike, "y_test" for "y_train", if it is there.
SourceSpec testSpecFor(const SourceSpec &training, const QStringList &paths, const QString &member,
                       Job &job);

/// With the training inputs as its member, for an .npz such as Keras's that names none.
SourceSpec withTrainingMember(SourceSpec spec, Job &job);

/// With "y_train.npy" as the label file, for an "X_train.npy" that names none.
SourceSpec withTargets(SourceSpec spec, Job &job);

} // namespace riffle
