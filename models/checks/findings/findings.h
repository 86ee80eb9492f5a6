#pragma once

#include "checks/finding.h"
#include "checks/scan/evidence.h"

namespace riffle {

/// Columns that are sorted, or that drift along the table.
QList<Finding> orderFindings(const Subject &subject, const Evidence &evidence);
/// Columns that give the label away, alone or added up.
QList<Finding> labelLeakFindings(const Subject &subject, const Evidence &evidence);
/// Values seen only in the test table, and columns that are distributed differently there.
QList<Finding> testFindings(const Subject &subject, const Evidence &evidence);
/// Equal rows, where there are more of them than chance explains. It reads the rows to show.
QList<Finding> repeatFindings(const Subject &subject, const Evidence &evidence, Job &job);
/// Faults of single columns, and rare classes.
QList<Finding> qualityFindings(const Subject &subject, const Evidence &evidence);

} // namespace riffle
