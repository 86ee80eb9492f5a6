#include "storage/compression/frame_encoder.h"

#include "core/error.h"
#include "core/wording.h"

#include <isa-l/igzip_lib.h>
#include <zstd.h>

namespace riffle {

void requireWritable(Codec codec, const QString &path)
{
    if (codec != Codec::None && codec != Codec::Gzip && codec != Codec::Zstd) {
        throw Error::wrongCall(tr("Riffle cannot write the compression of %1.").arg(path),
                               tr("End the name in .gz or .zst."));
    }
}

std::string_view FrameEncoder::encode(Codec codec, std::string_view plain)
{
    // That is also room enough for gzip's stored blocks.
    m_packed.resize(ZSTD_compressBound(plain.size()));
    return {m_packed.data(), codec == Codec::Gzip ? gzip(plain) : zstd(plain)};
}

std::size_t FrameEncoder::gzip(std::string_view plain)
{
    m_gzipTables.resize(ISAL_DEF_LVL2_DEFAULT);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_stateless_init(stream.get());
    stream->level = 2;
    stream->level_buf = m_gzipTables.data();
    stream->level_buf_size = std::uint32_t(m_gzipTables.size());
    stream->gzip_flag = IGZIP_GZIP;
    stream->end_of_stream = 1;
    stream->next_in = reinterpret_cast<std::uint8_t *>(const_cast<char *>(plain.data()));
    stream->avail_in = std::uint32_t(plain.size());
    stream->next_out = reinterpret_cast<std::uint8_t *>(m_packed.data());
    stream->avail_out = std::uint32_t(m_packed.size());
    if (const int code = isal_deflate_stateless(stream.get()); code != COMP_OK)
        throw Error({}, tr("Compressing failed with code %1.").arg(code));
    return stream->total_out;
}

std::size_t FrameEncoder::zstd(std::string_view plain)
{
    if (!m_zstd) {
        m_zstd.reset(ZSTD_createCCtx(), ZSTD_freeCCtx);
        ZSTD_CCtx_setParameter(m_zstd.get(), ZSTD_c_checksumFlag, 1);
    }
    const std::size_t size =
        ZSTD_compress2(m_zstd.get(), m_packed.data(), m_packed.size(), plain.data(), plain.size());
    if (ZSTD_isError(size))
        throw Error({}, tr("Compressing failed: %1.").arg(QLatin1String(ZSTD_getErrorName(size))));
    return size;
}

} // namespace riffle
