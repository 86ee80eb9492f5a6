#pragma once

#include "core/buffer.h"

#include <QStringList>

#include <memory>

namespace riffle::avro {

enum class BlockCodec : std::uint8_t { Null, Deflate, Snappy, Zstandard, Bzip2, Xz };

/// Their names in a container's header, in that order.
const QStringList &codecNames();
/// The names of those that pack() takes.
QStringList writtenCodecNames();

void pack(BlockCodec codec, std::string_view plain, Bytes &out);

/// Takes the compression off one block after another, each in as many steps as the caller likes.
/// Snappy has no steps: it takes and gives a whole block. Damage throws Malformed.
class Unpacker
{
public:
    virtual ~Unpacker() = default;

    virtual void beginBlock() { }
    /// Takes bytes off `packed` and appends at most `room` to `out`. False when there was nothing
    /// to take or give.
    virtual bool step(std::string_view &packed, Bytes &out, std::size_t room) = 0;
    /// Whether what was taken so far is a whole block.
    bool isWhole() const { return m_whole; }

protected:
    bool m_whole = true;
};

std::unique_ptr<Unpacker> makeUnpacker(BlockCodec codec);

/// The most that a block may take in memory, where it cannot be unpacked in steps.
constexpr std::size_t largestWholeBlock = std::size_t(1) << 30;

} // namespace riffle::avro
