#pragma once

#include "images/image_set.h"
#include "recipe/training/plan/survey.h"

namespace riffle {

/// The table as the Images page sees it, if its values bear out that each row is a flattened square
/// image. Many columns alone are no reason to give them one scale. `label` may be empty.
std::optional<ImageSet> flatImagesOf(const TrainingSurvey &survey, const QString &label, Job &job);

} // namespace riffle
