#pragma once

#include "images/colour_map.h"
#include "images/image_set.h"

namespace riffle {

/// An image with a byte for each value, line by line.
struct Picture
{
    ImageShape shape{}; ///< With one channel or three.
    std::vector<std::uint8_t> bytes{};
};

/// Values outside the range stretch it, so that none is cut off. A missing one is black.
Picture pictureOf(std::span<const double> values, const ImageShape &shape, ValueRange range);

/// Averaged down, where need be, until neither side is longer than `side`.
Picture shrunk(Picture picture, std::size_t side);

/// A gray picture in the map's colours. One that has colours keeps them.
Picture coloured(Picture picture, const ColourMap &map);

} // namespace riffle
