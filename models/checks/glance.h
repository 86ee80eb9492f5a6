#pragma once

#include "checks/finding.h"

namespace riffle {

/// The order and label leaks that show in up to 2,000 of a settled table's training rows. It takes
/// a few milliseconds at any size, and finds nothing where rows are too long for that.
QList<Finding> glanceAt(const std::shared_ptr<Source> &table, const QString &label,
                        const QStringList &leftOut, Job &job);

} // namespace riffle
