#pragma once

#include "core/source.h"
#include "images/image_shape.h"

#include <QHash>

namespace riffle {

/// The values that are drawn as black and as white.
struct ValueRange
{
    double low = 0;
    double high = 0;

    /// Stretched to hold all finite values.
    ValueRange including(std::span<const double> values) const;
};

/// What the user chose. Whatever is left unset is guessed.
struct ImageOptions
{
    QString column{}; ///< A tensor column.
    QString label{};
    std::optional<ImageShape> shape{};
    std::optional<bool> transposed{};
};

/// A table seen as images, one a row.
struct ImageSet
{
    std::shared_ptr<Source> source;
    std::vector<std::size_t> columns{}; ///< One tensor column, or a column for each value.
    std::optional<std::size_t> label{};
    ImageShape stored{};
    bool transposed = false;
    ValueRange range{}; ///< Taken from the first images.
    QHash<QString, QString> classNames{};

    /// As the images are handed out: turned the right way, with each pixel's channels together.
    ImageShape shape() const;
    /// The class's name where one is known, and else the label.
    QString nameOf(const QString &label) const;
    /// "Image 42, label 7 (Sneaker)".
    QString titleOf(std::uint64_t row, const QString &label) const;
};

/// Whether the table has a tensor column, or as many numeric columns as a flattened image would.
bool holdsImages(const Schema &schema);
/// The tensor columns that can be shown.
QStringList imageColumns(const Schema &schema);

/// Reads the first rows. A table with no images, or a shape that does not fit, is an error.
ImageSet findImages(std::shared_ptr<Source> source, const ImageOptions &options, Job &job);

} // namespace riffle
