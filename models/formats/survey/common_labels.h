#pragma once

#include "formats/survey/table_survey.h"

// The parts of an export must agree on which text is a category, and on its labels.

namespace riffle {

/// Makes `all` the survey of its own rows and of those that `more` saw, under the same schema.
void mergeSurvey(TableSurvey &all, const TableSurvey &more);

/// The surveyed schema, in which all text is declared a category with its labels, or to be none.
/// Numbers are narrow only where those of all parts fit.
Schema withCommonLabels(const TableSurvey &survey);

} // namespace riffle
