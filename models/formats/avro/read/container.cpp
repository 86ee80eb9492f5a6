#include "formats/avro/read/container.h"

#include "formats/avro/value_spelling.h"
#include "formats/text/text_blocks.h"
#include "storage/inputs/streams.h"

namespace riffle::avro {

namespace {

constexpr std::size_t pieceBytes = 256 * KiB;

Malformed endsEarly()
{
    return {tr("The file ends before its data does.")};
}

Malformed overLimit(const QString &what, std::size_t limit)
{
    return {tr("%1 is larger than the limit of %2 MiB.").arg(what).arg(limit / MiB)};
}

void requireWhole(const Unpacker &unpacker)
{
    if (!unpacker.isWhole())
        throw Malformed{tr("A compressed block is cut short.")};
}

} // namespace

FrameReader::FrameReader(Input &input, Job &job, std::uint64_t offset)
    : m_stream(input.open(job, offset))
    , m_offset(offset)
{
}

bool FrameReader::atEnd()
{
    if (m_unread.empty())
        m_unread = {m_buffer.data(), m_stream->read(m_buffer)};
    return m_unread.empty();
}

std::int64_t FrameReader::takeLong()
{
    std::string bytes;
    while (bytes.empty() || (std::int8_t(bytes.back()) < 0 && bytes.size() <= longestLong)) {
        if (atEnd())
            throw endsEarly();
        bytes += m_unread.front();
        m_unread.remove_prefix(1);
    }
    m_offset += bytes.size();
    return Cursor(bytes).takeLong();
}

void FrameReader::take(std::size_t size, Bytes &out)
{
    const std::string_view buffered = m_unread.substr(0, size);
    m_unread.remove_prefix(buffered.size());
    out.append(buffered);
    const std::size_t rest = size - buffered.size();
    if (readFully(*m_stream, {out.extend(rest), rest}) < rest)
        throw endsEarly();
    m_offset += size;
}

std::string FrameReader::takeString(std::size_t size)
{
    if (size > longestRecord)
        throw overLimit(tr("An entry of the header"), longestRecord);
    Bytes bytes;
    take(size, bytes);
    return std::string(asText(bytes));
}

ContainerHeader::ContainerHeader(Input &input, Job &job)
{
    FrameReader frames(input, job, containerMagic.size());
    QByteArray schemaText;
    QString codecName = codecNames().front();
    for (std::int64_t count = frames.takeLong(); count != 0; count = frames.takeLong()) {
        if (count < 0)
            frames.takeLong();
        for (; count != 0; count += count < 0 ? 1 : -1) {
            const std::string key = frames.takeString(std::size_t(frames.takeLong()));
            const std::string value = frames.takeString(std::size_t(frames.takeLong()));
            if (key == "avro.schema")
                schemaText = QByteArray::fromStdString(value);
            else if (key == "avro.codec" && !value.empty())
                codecName = toQString(value);
        }
    }
    if (!codecNames().contains(codecName)) {
        throw Malformed{tr("The codec %1 is not one of %2.")
                            .arg(quotedExcerpt(codecName.toStdString()), codecNames().join(u", "))};
    }
    codec = BlockCodec(codecNames().indexOf(codecName));
    schema = std::make_unique<AvroSchema>(schemaText);
    syncMarker = frames.takeString(syncMarkerSize);
    size = frames.offset();
}

void Piece::unpack(Unpacker &unpacker, Bytes &spare)
{
    spare.clear();
    std::string_view rest = asText(bytes);
    for (Part &part : parts) {
        std::string_view block = rest.substr(0, part.bytes);
        rest.remove_prefix(part.bytes);
        const std::size_t before = spare.size();
        for (unpacker.beginBlock(); unpacker.step(block, spare, pieceBytes);) {
            if (spare.size() > largestWholeBlock)
                throw overLimit(tr("A block"), largestWholeBlock);
        }
        requireWhole(unpacker);
        part.bytes = spare.size() - before;
    }
    bytes.swap(spare);
}

PieceReader::PieceReader(Input &input, Job &job, const ContainerHeader &header, BlockPosition start,
                         std::size_t mostRows)
    : m_header(header)
    , m_mostRows(mostRows)
    , m_frames(input, job, start.offset)
    , m_row(start.row)
    , m_unpacker(makeUnpacker(header.codec))
{
}

bool PieceReader::beginBlock()
{
    if (m_begun || m_frames.atEnd())
        return m_begun;
    m_blockOffset = m_frames.offset();
    m_recordsLeft = std::uint64_t(m_frames.takeLong());
    m_bytesLeft = std::uint64_t(m_frames.takeLong());
    if (std::int64_t(m_recordsLeft | m_bytesLeft) < 0)
        throw Malformed{tr("A block has a negative size.")};
    return m_begun = true;
}

void PieceReader::endBlock()
{
    if (m_frames.takeString(syncMarkerSize) != m_header.syncMarker)
        throw Malformed{tr("A block does not end with the file’s marker.")};
    m_begun = m_cutting = false;
}

bool PieceReader::isBlockLarge() const
{
    return m_cutting || m_bytesLeft > 4 * pieceBytes || m_recordsLeft > m_mostRows;
}

bool PieceReader::next(Piece &piece)
{
    if (!beginBlock())
        return false;
    piece.firstRow = m_row;
    piece.rows = 0;
    piece.bytes.clear();
    piece.parts.clear();
    piece.start = m_cutting ? std::nullopt : std::optional(BlockPosition{m_blockOffset, m_row});
    piece.packed = m_header.codec != BlockCodec::Null && !isBlockLarge();
    if (isBlockLarge()) {
        cutLargeBlock(piece);
        return true;
    }
    const std::size_t enough = piece.packed ? pieceBytes / 4 : pieceBytes;
    do {
        m_frames.take(m_bytesLeft, piece.bytes);
        endBlock();
        piece.parts.push_back({m_bytesLeft, m_recordsLeft});
        piece.rows += m_recordsLeft;
        m_row += m_recordsLeft;
    } while (piece.parts.size() < 4096 && beginBlock() && piece.bytes.size() + m_bytesLeft <= enough
             && piece.rows + m_recordsLeft <= m_mostRows);
    return true;
}

/// Only the schema tells where a record ends, so this walks through them.
void PieceReader::cutLargeBlock(Piece &piece)
{
    if (!std::exchange(m_cutting, true))
        m_unpacker->beginBlock();
    const std::size_t mostRows = std::min<std::uint64_t>(m_mostRows, m_recordsLeft);
    std::size_t size = 0;
    while (piece.rows < mostRows && size < pieceBytes) {
        const std::string_view plain = asText(m_plain).substr(m_plainTaken);
        try {
            for (Cursor cursor(plain.substr(size)); piece.rows < mostRows && size < pieceBytes;
                 ++piece.rows) {
                skipValue(m_header.schema->root(), cursor);
                size = plain.size() - cursor.left();
            }
        } catch (const Malformed &fault) {
            if (plain.size() > longestRecord && fault.cutShort)
                throw overLimit(tr("A record"), longestRecord);
            if (!fault.cutShort || !unpackMore())
                throw;
        }
    }
    piece.bytes.append(asText(m_plain).substr(m_plainTaken, size));
    piece.parts.push_back({size, piece.rows});
    m_plainTaken += size;
    m_row += piece.rows;
    m_recordsLeft -= piece.rows;
    if (m_recordsLeft > 0)
        return;
    if (m_plainTaken < m_plain.size() || unpackMore())
        throw Malformed{tr("A block holds more data than its records take.")};
    requireWhole(*m_unpacker);
    endBlock();
}

/// At least doubles the plain bytes on hand, or takes them to the block's end. False if none came.
bool PieceReader::unpackMore()
{
    const std::size_t kept = m_plain.size() - m_plainTaken;
    std::copy_n(m_plain.data() + std::exchange(m_plainTaken, 0), kept, m_plain.data());
    m_plain.resize(kept);
    const std::size_t wanted = 2 * std::max(kept, pieceBytes);
    while (m_plain.size() < wanted) {
        if (m_unpacker->step(m_packed, m_plain, wanted - m_plain.size()))
            continue;
        if (m_bytesLeft == 0)
            break;
        const std::size_t size = m_header.codec == BlockCodec::Snappy
                                     ? m_bytesLeft
                                     : std::min<std::uint64_t>(m_bytesLeft, pieceBytes);
        if (size > largestWholeBlock)
            throw overLimit(tr("A block"), largestWholeBlock);
        m_packedBuffer.clear();
        m_frames.take(size, m_packedBuffer);
        m_packed = asText(m_packedBuffer);
        m_bytesLeft -= size;
    }
    return m_plain.size() > kept;
}

} // namespace riffle::avro
