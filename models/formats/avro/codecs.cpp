#include "formats/avro/codecs.h"

#include "formats/avro/binary.h"

#include <QtEndian>

#include <bzlib.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <snappy.h>
#include <zlib.h>
#include <zstd.h>

namespace riffle::avro {

namespace {

void requireSound(bool sound)
{
    if (!sound)
        throw Malformed{tr("A compressed block is damaged.")};
}

std::uint32_t bigEndianChecksum(std::string_view plain)
{
    return qToBigEndian(
        crc32_gzip_refl(0, reinterpret_cast<const unsigned char *>(plain.data()), plain.size()));
}

class NullUnpacker final : public Unpacker
{
    bool step(std::string_view &packed, Bytes &out, std::size_t room) override
    {
        const std::string_view part = packed.substr(0, room);
        out.append(part);
        packed.remove_prefix(part.size());
        return !part.empty();
    }
};

class SnappyUnpacker final : public Unpacker
{
    bool step(std::string_view &packed, Bytes &out, std::size_t) override
    {
        if (packed.empty())
            return false;
        Cursor block(std::exchange(packed, {}));
        const std::string_view data = block.take(block.left() - sizeof(std::uint32_t));
        std::size_t size = 0;
        requireSound(snappy::GetUncompressedLength(data.data(), data.size(), &size)
                     && size <= largestWholeBlock && size / 32 <= data.size());
        char *plain = out.extend(size);
        requireSound(snappy::RawUncompress(data.data(), data.size(), plain)
                     && block.takeRaw<std::uint32_t>() == bigEndianChecksum({plain, size}));
        return true;
    }
};

class ZstandardUnpacker final : public Unpacker
{
    bool step(std::string_view &packed, Bytes &out, std::size_t room) override
    {
        if (m_whole && packed.empty())
            return false;
        ZSTD_inBuffer from{packed.data(), packed.size(), 0};
        ZSTD_outBuffer to{out.extend(room), room, 0};
        const std::size_t code = ZSTD_decompressStream(m_context.get(), &to, &from);
        requireSound(!ZSTD_isError(code));
        m_whole = code == 0;
        packed.remove_prefix(from.pos);
        out.resize(out.size() - room + to.pos);
        return from.pos + to.pos > 0;
    }

    std::shared_ptr<ZSTD_DCtx> m_context{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

/// For the libraries whose state names its buffers as zlib's does.
template<typename State>
class StreamUnpacker : public Unpacker
{
protected:
    /// Returns whether the stream has ended.
    virtual bool advance() = 0;

    State m_state{};

private:
    bool step(std::string_view &packed, Bytes &out, std::size_t room) final
    {
        // Some writers leave part of zlib's checksum after a deflate stream.
        if (m_whole)
            return !std::exchange(packed, {}).empty();
        const std::size_t before = out.size();
        m_state.next_in =
            reinterpret_cast<decltype(State::next_in)>(const_cast<char *>(packed.data()));
        m_state.avail_in = std::uint32_t(packed.size());
        m_state.next_out = reinterpret_cast<decltype(State::next_out)>(out.extend(room));
        m_state.avail_out = std::uint32_t(room);
        m_whole = advance();
        const std::size_t taken =
            packed.size() - std::min<std::size_t>(m_state.avail_in, packed.size());
        packed.remove_prefix(taken);
        out.resize(out.size() - m_state.avail_out);
        return taken > 0 || out.size() > before;
    }
};

class DeflateUnpacker final : public StreamUnpacker<inflate_state>
{
    void beginBlock() override
    {
        isal_inflate_init(&m_state);
        m_whole = false;
    }
    bool advance() override
    {
        requireSound(isal_inflate(&m_state) == ISAL_DECOMP_OK);
        return m_state.block_state == ISAL_BLOCK_FINISH;
    }
};

class Bzip2Unpacker final : public StreamUnpacker<bz_stream>
{
public:
    ~Bzip2Unpacker() override { BZ2_bzDecompressEnd(&m_state); }

private:
    void beginBlock() override
    {
        BZ2_bzDecompressEnd(&m_state);
        requireSound(BZ2_bzDecompressInit(&m_state, 0, 0) == BZ_OK);
        m_whole = false;
    }
    bool advance() override
    {
        const int code = BZ2_bzDecompress(&m_state);
        requireSound(code == BZ_OK || code == BZ_STREAM_END);
        return code == BZ_STREAM_END;
    }
};

class XzUnpacker final : public StreamUnpacker<lzma_stream>
{
public:
    ~XzUnpacker() override { lzma_end(&m_state); }

private:
    void beginBlock() override
    {
        requireSound(lzma_auto_decoder(&m_state, largestWholeBlock, 0) == LZMA_OK);
        m_whole = false;
    }
    bool advance() override
    {
        const lzma_ret code = lzma_code(&m_state, LZMA_RUN);
        requireSound(code == LZMA_OK || code == LZMA_BUF_ERROR || code == LZMA_STREAM_END);
        return code == LZMA_STREAM_END;
    }
};

/// zlib rather than ISA-L, whose output may differ from one processor to another.
std::size_t deflateInto(std::string_view plain, std::span<char> room)
{
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    stream.next_in = reinterpret_cast<Bytef *>(const_cast<char *>(plain.data()));
    stream.avail_in = uInt(plain.size());
    stream.next_out = reinterpret_cast<Bytef *>(room.data());
    stream.avail_out = uInt(room.size());
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return stream.total_out;
}

} // namespace

const QStringList &codecNames()
{
    static const QStringList names{"null", "deflate", "snappy", "zstandard", "bzip2", "xz"};
    return names;
}

QStringList writtenCodecNames()
{
    return codecNames().mid(0, qsizetype(BlockCodec::Bzip2));
}

void pack(BlockCodec codec, std::string_view plain, Bytes &out)
{
    // This is more than any of the three needs for bytes that do not compress.
    out.resize(snappy::MaxCompressedLength(plain.size()) + 128);
    std::size_t size = 0;
    if (codec == BlockCodec::Deflate) {
        size = deflateInto(plain, out);
    } else if (codec == BlockCodec::Snappy) {
        snappy::RawCompress(plain.data(), plain.size(), out.data(), &size);
        size = std::size_t(putRaw(bigEndianChecksum(plain), &out[size]) - out.data());
    } else {
        size = ZSTD_compress(out.data(), out.size(), plain.data(), plain.size(), 1);
        if (ZSTD_isError(size))
            throw std::bad_alloc();
    }
    out.resize(size);
}

std::unique_ptr<Unpacker> makeUnpacker(BlockCodec codec)
{
    // clang-format off
    switch (codec) {
    case BlockCodec::Deflate: return std::make_unique<DeflateUnpacker>();
    case BlockCodec::Snappy: return std::make_unique<SnappyUnpacker>();
    case BlockCodec::Zstandard: return std::make_unique<ZstandardUnpacker>();
    case BlockCodec::Bzip2: return std::make_unique<Bzip2Unpacker>();
    case BlockCodec::Xz: return std::make_unique<XzUnpacker>();
    case BlockCodec::Null: break;
    }
    // clang-format on
    return std::make_unique<NullUnpacker>();
}

} // namespace riffle::avro
