#include "images/png_encoder.h"

#include "core/wording.h"

#include <png.h>

namespace riffle {

namespace {

/// libpng asks only that this does not return.
[[noreturn]] void throwPngError(png_structp, png_const_charp reason)
{
    throw Error({}, tr("The PNG file cannot be made: %1.").arg(QString::fromUtf8(reason)));
}

void passOnBytes(png_structp png, png_bytep bytes, std::size_t size)
{
    (*static_cast<PngEncoder::Write *>(png_get_io_ptr(png)))(
        {reinterpret_cast<char *>(bytes), size});
}

} // namespace

PngEncoder::PngEncoder(const ImageShape &shape, Write write)
    : m_shape(shape)
    , m_write(std::move(write))
    , m_png(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throwPngError,
                                    [](png_structp, png_const_charp) {}))
    , m_info(png_create_info_struct(m_png))
{
    if (!m_info)
        throw std::bad_alloc();
    png_set_write_fn(m_png, &m_write, passOnBytes, [](png_structp) {});
    png_set_compression_level(m_png, 3);
}

PngEncoder::~PngEncoder()
{
    png_destroy_write_struct(&m_png, &m_info);
}

void PngEncoder::addLines(std::span<const std::uint8_t> lines)
{
    if (!std::exchange(m_begun, true)) {
        png_set_IHDR(m_png, m_info, png_uint_32(m_shape.width), png_uint_32(m_shape.height), 8,
                     m_shape.channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_write_info(m_png, m_info);
    }
    for (std::size_t at = 0; at < lines.size(); at += m_shape.width * m_shape.channels)
        png_write_row(m_png, &lines[at]);
}

void PngEncoder::finish()
{
    png_write_end(m_png, nullptr);
}

std::string pngOf(const Picture &picture)
{
    std::string file;
    PngEncoder encoder(picture.shape, [&](std::string_view bytes) { file += bytes; });
    encoder.addLines(picture.bytes);
    encoder.finish();
    return file;
}

} // namespace riffle
