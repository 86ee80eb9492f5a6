#pragma once

#include "images/image_scan.h"

namespace riffle {

/// More different labels than this are not taken for classes.
constexpr std::size_t mostImageClasses = 1000;

struct ImageClass
{
    QString label;
    std::uint64_t count = 0;
    std::vector<double> mean{}; ///< Empty for the classes that memory had no room for.
    std::vector<Landmark> landmarks{};

    /// The last landmark at or before that position among the class's images.
    Landmark landmarkFor(std::uint64_t position) const;
};

/// What the images read so far have in common.
struct ImageSummary
{
    std::uint64_t images = 0;
    bool complete = false;
    /// In the order of their labels. None when there are no labels, or too many.
    std::vector<ImageClass> classes{};
    /// For each value of an image; the deviation divides by n. Empty for very large images.
    std::vector<double> mean{};
    std::vector<double> deviation{};
    /// Equal bins over the set's range; the outer ones also count what lies beyond it.
    std::vector<std::uint64_t> histogram{};

    const ImageClass *classOf(const QString &label) const;
};

/// Reads all images; the job must have one thread. `onSnapshot` is called about ten times a second,
/// and once more at the end.
void summariseImages(const ImageSet &set, Job &job,
                     const std::function<void(ImageSummary)> &onSnapshot);

} // namespace riffle
