#pragma once

#include "images/picture.h"

struct png_struct_def;
struct png_info_def;

namespace riffle {

/// Makes a PNG file a few lines at a time, so that it may be larger than memory.
class PngEncoder
{
public:
    using Write = std::function<void(std::string_view bytes)>;

    PngEncoder(const ImageShape &shape, Write write);
    PngEncoder(const PngEncoder &) = delete;
    ~PngEncoder();

    void addLines(std::span<const std::uint8_t> lines);
    /// Once all lines have been added.
    void finish();

private:
    ImageShape m_shape;
    Write m_write;
    png_struct_def *m_png = nullptr;
    png_info_def *m_info = nullptr;
    bool m_begun = false;
};

std::string pngOf(const Picture &picture);

} // namespace riffle
