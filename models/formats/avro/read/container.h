#pragma once

#include "core/resources.h"
#include "formats/avro/avro_schema.h"
#include "formats/avro/codecs.h"
#include "storage/input.h"

// The framing of a container file. Everything here throws Malformed.

namespace riffle::avro {

/// Reads the numbers and byte strings that frame a container, from front to back.
class FrameReader
{
public:
    FrameReader(Input &input, Job &job, std::uint64_t offset);

    std::uint64_t offset() const { return m_offset; }
    bool atEnd();
    std::int64_t takeLong();
    /// Appends the next `size` bytes.
    void take(std::size_t size, Bytes &out);
    std::string takeString(std::size_t size);

private:
    std::unique_ptr<Stream> m_stream;
    std::uint64_t m_offset;
    Bytes m_buffer{4 * KiB};
    std::string_view m_unread;
};

struct ContainerHeader
{
    ContainerHeader(Input &input, Job &job);

    std::unique_ptr<const AvroSchema> schema;
    BlockCodec codec = BlockCodec::Null;
    std::string syncMarker;
    std::uint64_t size = 0;
};

/// The start of a block.
struct BlockPosition
{
    std::uint64_t offset = 0;
    std::uint64_t row = 0;
};

/// The records of one batch: a few small blocks, or part of a large one.
struct Piece
{
    struct Part
    {
        std::size_t bytes = 0;
        std::size_t records = 0;
    };

    std::uint64_t firstRow = 0;
    std::size_t rows = 0;
    Bytes bytes;
    std::vector<Part> parts;
    bool packed = false;
    /// Where it starts, unless that is inside a block.
    std::optional<BlockPosition> start;

    /// Takes the compression off, with `spare` as room to work in.
    void unpack(Unpacker &unpacker, Bytes &spare);
};

/// Cuts a container into pieces of bounded size, however large its writer made the blocks.
class PieceReader
{
public:
    PieceReader(Input &input, Job &job, const ContainerHeader &header, BlockPosition start,
                std::size_t mostRows);

    /// False at the end of the file.
    bool next(Piece &piece);
    std::uint64_t offset() const { return m_frames.offset(); }
    std::uint64_t row() const { return m_row; }

private:
    bool beginBlock();
    void endBlock();
    bool isBlockLarge() const;
    void cutLargeBlock(Piece &piece);
    bool unpackMore();

    const ContainerHeader &m_header;
    const std::size_t m_mostRows;
    FrameReader m_frames;
    std::uint64_t m_row;

    // The current block.
    bool m_begun = false;
    bool m_cutting = false;
    std::uint64_t m_blockOffset = 0;
    std::uint64_t m_recordsLeft = 0;
    std::uint64_t m_bytesLeft = 0;

    // What has been read of a large block and not handed on.
    std::unique_ptr<Unpacker> m_unpacker;
    Bytes m_packedBuffer;
    std::string_view m_packed;
    Bytes m_plain;
    std::size_t m_plainTaken = 0;
};

} // namespace riffle::avro
