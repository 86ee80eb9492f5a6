#include "images/picture.h"

namespace riffle {

namespace {

std::uint8_t meanOfSquare(const Picture &picture, std::size_t top, std::size_t left,
                          std::size_t side, std::size_t channel)
{
    const ImageShape &shape = picture.shape;
    const std::size_t bottom = std::min(top + side, shape.height);
    const std::size_t right = std::min(left + side, shape.width);
    std::size_t sum = 0;
    for (std::size_t y = top; y < bottom; ++y) {
        for (std::size_t x = left; x < right; ++x)
            sum += picture.bytes[(y * shape.width + x) * shape.channels + channel];
    }
    return std::uint8_t(sum / ((bottom - top) * (right - left)));
}

} // namespace

Picture pictureOf(std::span<const double> values, const ImageShape &shape, ValueRange range)
{
    range = range.including(values);
    const double scale = range.high > range.low ? 255 / (range.high - range.low) : 0;
    Picture picture{{shape.height, shape.width, std::min<std::size_t>(shape.channels, 3)}};
    picture.bytes.resize(picture.shape.values());
    std::uint8_t *out = picture.bytes.data();
    for (std::size_t pixel = 0; pixel < values.size(); pixel += shape.channels) {
        for (const double value : values.subspan(pixel, picture.shape.channels)) {
            const double level = (value - range.low) * scale + 0.5;
            *out++ = level > 0 ? std::uint8_t(std::min(level, 255.0)) : 0;
        }
    }
    return picture;
}

Picture shrunk(Picture picture, std::size_t side)
{
    const auto parts = [](std::size_t whole, std::size_t part) {
        return (whole + part - 1) / part;
    };
    const ImageShape &shape = picture.shape;
    const std::size_t step = parts(std::max(shape.height, shape.width), side);
    if (step <= 1)
        return picture;
    Picture small{{parts(shape.height, step), parts(shape.width, step), shape.channels}};
    for (std::size_t y = 0; y < shape.height; y += step) {
        for (std::size_t x = 0; x < shape.width; x += step) {
            for (std::size_t channel = 0; channel < shape.channels; ++channel)
                small.bytes.push_back(meanOfSquare(picture, y, x, step, channel));
        }
    }
    return small;
}

Picture coloured(Picture picture, const ColourMap &map)
{
    if (picture.shape.channels > 1)
        return picture;
    Picture result{{picture.shape.height, picture.shape.width, 3}};
    result.bytes.resize(result.shape.values());
    auto out = result.bytes.begin();
    for (const std::uint8_t level : picture.bytes)
        out = std::ranges::copy(map[level], out).out;
    return result;
}

} // namespace riffle
