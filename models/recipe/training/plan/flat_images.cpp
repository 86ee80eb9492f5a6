#include "recipe/training/plan/flat_images.h"

#include "images/image_scan.h"

#include <cmath>

namespace riffle {

namespace {

/// Whether all are shares of one, or levels of four to eight bits, and most reach the upper half.
bool holdLevels(const TrainingSurvey &survey, const std::vector<std::size_t> &columns)
{
    Totals all;
    for (const std::size_t column : columns)
        all.merge(survey.totals(column));
    const auto bright = std::ranges::count_if(
        columns, [&](std::size_t column) { return survey.totals(column).max >= all.max / 2; });
    return all.min >= 0 && (all.max <= 1 || (all.max >= 15 && all.max <= 255))
           && 2 * std::size_t(bright) >= columns.size();
}

/// Whether, in the first rows, a value is nearer to the next in its row than to that of another
/// row.
bool neighboursAreAlike(const ImageSet &set, Job &job)
{
    constexpr std::size_t rowsToTell = 200;
    const auto rows = fetchRows(*set.source, job, 0, rowsToTell, Cells::Values);
    // Red, green and blue may take turns.
    const auto areAlike = [&](std::size_t step) {
        double within = 0;
        double across = 0;
        for (std::size_t i = step; i < set.columns.size(); ++i) {
            const Column &left = rows->column(set.columns[i - step]);
            const Column &right = rows->column(set.columns[i]);
            for (std::size_t row = 0; row < rows->rows(); ++row) {
                const double near = numberAt(left, row) - numberAt(right, row);
                const double far = numberAt(left, row) - numberAt(right, (row + 1) % rows->rows());
                if (!std::isnan(near + far)) {
                    within += near * near;
                    across += far * far;
                }
            }
        }
        return within < 0.85 * across;
    };
    return areAlike(1) || areAlike(set.stored.channels);
}

} // namespace

std::optional<ImageSet> flatImagesOf(const TrainingSurvey &survey, const QString &label, Job &job)
{
    if (!holdsImages(survey.schema()) || !imageColumns(survey.schema()).isEmpty())
        return std::nullopt;
    ImageSet set = findImages(survey.table(), {.label = label, .transposed = false}, job);
    const bool images = makesSquare(set.columns.size()) && holdLevels(survey, set.columns)
                        && neighboursAreAlike(set, job);
    return images ? std::optional(std::move(set)) : std::nullopt;
}

} // namespace riffle
