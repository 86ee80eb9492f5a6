#pragma once

#include "core/buffer.h"
#include "storage/compression/codec.h"

#include <memory>

struct ZSTD_CCtx_s;

namespace riffle {

/// A wrong call for a codec that Riffle only reads.
void requireWritable(Codec codec, const QString &path);

/// Makes gzip members or zstd frames, which joined end to end are one valid file.
class FrameEncoder
{
public:
    /// The result is valid until the next call.
    std::string_view encode(Codec codec, std::string_view plain);

private:
    std::size_t gzip(std::string_view plain);
    std::size_t zstd(std::string_view plain);

    Bytes m_packed;
    Buffer<std::uint8_t> m_gzipTables;
    std::shared_ptr<ZSTD_CCtx_s> m_zstd;
};

} // namespace riffle
