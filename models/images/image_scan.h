#pragma once

#include "images/image_set.h"

namespace riffle {

/// Valid during the call that receives it.
struct Image
{
    std::uint64_t row;
    QString label;                  ///< Empty where there is none.
    std::span<const double> values; ///< In the order of ImageSet::shape(). NaN where missing.
};

/// The positions from `from` up to but not including `until`.
struct Span
{
    std::uint64_t from = 0;
    std::uint64_t until = UINT64_MAX;

    bool operator==(const Span &) const = default;
};

/// Whether one of the rising spans holds the position.
bool contains(const std::vector<Span> &spans, std::uint64_t position);

/// A row, and how many images of some class come before it.
struct Landmark
{
    std::uint64_t row = 0;
    std::uint64_t position = 0;
};

/// Some of a set's images. Positions count all images, or those of the one class.
struct ImageChoice
{
    std::vector<Span> spans{{}}; ///< Rising, and apart from each other.
    std::optional<QString> label{};
    Landmark start{};     ///< For a class: where the search may begin.
    bool preview = false; ///< See Scan::preview.
};

/// Called on a worker for each image that may be chosen. What it returns is run, in row order,
/// only for those that are.
using ImageVisitor = std::function<Commit(const Image &)>;

void scanImages(const ImageSet &set, const ImageChoice &choice, Job &job,
                const ImageVisitor &visit);

/// A cell of an integer or real column. NaN where it is missing.
double numberAt(const Column &values, std::size_t row);

} // namespace riffle
