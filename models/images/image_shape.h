#pragma once

#include <QString>

#include <optional>
#include <vector>

namespace riffle {

/// How a row's values make a picture.
struct ImageShape
{
    std::size_t height = 1;
    std::size_t width = 1;
    std::size_t channels = 1; ///< 1 for gray, 3 for RGB; a fourth is not drawn.
    bool planar = false;      ///< All the red comes first, then all the green.

    std::size_t values() const { return height * width * channels; }
    /// The dimensions in their stored order: "28 × 28", "32 × 32 × 3", "3 × 32 × 32".
    QString toString() const;
    bool operator==(const ImageShape &) const = default;
};

/// The most values that an image may have.
constexpr std::size_t largestImage = std::size_t(1) << 24;

/// Reads what toString() gives, also with "x" between the numbers. Anything else is a wrong call.
ImageShape parseImageShape(const QString &text);

/// The likeliest picture in a tensor of that shape. Any tensor has one.
ImageShape imageShapeOf(std::vector<std::size_t> dimensions);

/// Whether so many values make a square, in gray or in RGB.
bool makesSquare(std::size_t values);
/// A few shapes with so many values, the likeliest first.
std::vector<ImageShape> shapesWith(std::size_t values);

} // namespace riffle
