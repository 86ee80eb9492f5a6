#pragma once

#include "formats/survey/table_survey.h"

namespace riffle {

/// Whether its file stored a column of numbers in fewer than 64 bits. Steps may have outgrown that.
bool isNarrow(const Field &field);

/// The surveyed schema, in which a column is narrow only if all its values still fit.
Schema withFittingNumbers(const TableSurvey &survey);

} // namespace riffle
