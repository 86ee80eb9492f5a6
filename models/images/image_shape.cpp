#include "images/image_shape.h"

#include "core/error.h"
#include "core/wording.h"

#include <QRegularExpression>
#include <QStringList>

#include <cmath>
#include <numeric>

namespace riffle {

namespace {

/// The two factors that are closest to each other.
ImageShape squarest(std::size_t pixels)
{
    auto height = std::max<std::size_t>(1, std::size_t(std::sqrt(double(pixels))));
    while (pixels % height != 0)
        --height;
    return {.height = height, .width = pixels / height};
}

std::optional<ImageShape> colourShape(const std::vector<std::size_t> &dimensions)
{
    const auto isColour = [](std::size_t channels) { return channels == 3 || channels == 4; };
    if (dimensions.size() == 3 && isColour(dimensions[2]))
        return ImageShape{dimensions[0], dimensions[1], dimensions[2]};
    if (dimensions.size() == 3 && isColour(dimensions[0]))
        return ImageShape{dimensions[1], dimensions[2], dimensions[0], true};
    return std::nullopt;
}

} // namespace

QString ImageShape::toString() const
{
    QStringList parts{QString::number(height), QString::number(width)};
    if (channels > 1)
        parts.insert(planar ? 0 : 2, QString::number(channels));
    return parts.join(u" × ");
}

ImageShape parseImageShape(const QString &text)
{
    std::vector<std::size_t> dimensions;
    for (const QString &part : text.split(QRegularExpression("[xX×*,]")))
        dimensions.push_back(part.trimmed().toUShort());
    std::optional<ImageShape> shape = colourShape(dimensions);
    if (dimensions.size() == 2 || (dimensions.size() == 3 && dimensions[2] == 1))
        shape = {dimensions[0], dimensions[1]};
    if (!shape || shape->values() == 0) {
        throw Error::wrongCall(tr("“%1” is no shape for an image.").arg(text),
                               tr("Give it as in 28x28, 32x32x3 or 3x32x32."));
    }
    return *shape;
}

ImageShape imageShapeOf(std::vector<std::size_t> dimensions)
{
    if (dimensions.size() > 2 && !colourShape(dimensions))
        std::erase(dimensions, 1);
    const std::size_t values =
        std::reduce(dimensions.begin(), dimensions.end(), std::size_t(1), std::multiplies());
    if (dimensions.size() < 2)
        return shapesWith(values).front();
    return colourShape(dimensions)
        .value_or(ImageShape{values / dimensions.back(), dimensions.back()});
}

bool makesSquare(std::size_t values)
{
    const ImageShape shape = shapesWith(values).front();
    return shape.height == shape.width;
}

std::vector<ImageShape> shapesWith(std::size_t values)
{
    const ImageShape gray = squarest(values);
    std::vector shapes{gray};
    if (gray.height != gray.width)
        shapes.push_back({gray.width, gray.height});
    if (values % 3 == 0) {
        // Flattened colour images, as CIFAR's are, mostly come a channel at a time.
        const ImageShape plane = squarest(values / 3);
        shapes.insert(plane.height == plane.width ? shapes.begin() : shapes.end(),
                      {{plane.height, plane.width, 3, true}, {plane.height, plane.width, 3}});
    }
    return shapes;
}

} // namespace riffle
