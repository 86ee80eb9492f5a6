#pragma once

#include "core/buffer.h"
#include "core/wording.h"

#include <bit>
#include <cstdint>

// Avro's binary encoding.
//
// Riffle does not use Avro C, which in its current packages has no zstandard, bzip2 or xz, cannot
// decode the JSON encoding, cannot write a schema of 1,500 columns, and decodes one boxed value at
// a time on one thread. The tests check this code against Apache's Python library both ways.

namespace riffle::avro {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view containerMagic{"Obj\x01", 4};
constexpr std::size_t syncMarkerSize = 16;
constexpr std::size_t longestLong = 10;
/// How deep values and schemas may nest.
constexpr int deepestNesting = 200;

/// Data that breaks the format. Whoever knows the place turns it into an Error.
struct Malformed
{
    QString cause;
    bool cutShort = false; ///< More bytes might have made it whole.
};

/// Reads values from bytes in memory, and throws Malformed.
class Cursor
{
public:
    explicit Cursor(std::string_view bytes)
        : m_at(bytes.data())
        , m_end(bytes.data() + bytes.size())
    {
    }

    std::size_t left() const { return std::size_t(m_end - m_at); }

    [[gnu::always_inline]] std::int64_t takeLong()
    {
        std::uint64_t zigzag = 0;
        for (int shift = 0;; shift += 7) {
            if (m_at == m_end || shift > 63) [[unlikely]]
                fail(shift <= 63);
            const auto byte = std::uint8_t(*m_at++);
            zigzag |= std::uint64_t(byte & 0x7f) << shift;
            if (byte < 0x80) [[likely]]
                return std::int64_t((zigzag >> 1) ^ -(zigzag & 1));
        }
    }

    /// The number of a union's branch or an enum's symbol.
    [[gnu::always_inline]] std::size_t takeChoice(std::size_t choices)
    {
        const auto choice = std::size_t(takeLong());
        if (choice >= choices) [[unlikely]]
            fail(false);
        return choice;
    }

    [[gnu::always_inline]] std::string_view take(std::size_t size)
    {
        if (size > left()) [[unlikely]]
            fail(std::int64_t(size) >= 0);
        return {std::exchange(m_at, m_at + size), size};
    }

    [[gnu::always_inline]] std::string_view takeBytes() { return take(std::size_t(takeLong())); }

    template<typename Number>
    [[gnu::always_inline]] Number takeRaw()
    {
        Number value{};
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }

    /// Calls `takeItem` for each item of an array or entry of a map.
    template<typename TakeItem>
    void takeItems(TakeItem takeItem)
    {
        constexpr std::uint64_t mostEmptyItems = 1'000'000;
        for (std::int64_t count = takeLong(); count != 0; count = takeLong()) {
            if (count < 0)
                takeLong(); // The size of these items, for readers that skip them.
            const std::uint64_t items = count < 0 ? -std::uint64_t(count) : std::uint64_t(count);
            if (items > left() + mostEmptyItems)
                fail(true);
            for (std::uint64_t item = 0; item < items; ++item)
                takeItem();
        }
    }

private:
    [[noreturn, gnu::noinline]] static void fail(bool cutShort)
    {
        throw Malformed{cutShort ? tr("The data ends in the middle of a value.")
                                 : tr("The data does not fit the file’s schema."),
                        cutShort};
    }

    const char *m_at;
    const char *m_end;
};

// These write where there is room, and return the end of what they wrote.

inline char *putLong(std::int64_t value, char *out)
{
    std::uint64_t zigzag = (std::uint64_t(value) << 1) ^ std::uint64_t(value >> 63);
    for (; zigzag >= 0x80; zigzag >>= 7)
        *out++ = char(zigzag | 0x80);
    *out++ = char(zigzag);
    return out;
}

template<typename Number>
char *putRaw(Number value, char *out)
{
    std::memcpy(out, &value, sizeof value);
    return out + sizeof value;
}

inline char *putBytes(std::string_view bytes, char *out)
{
    return std::copy_n(bytes.data(), bytes.size(), putLong(std::int64_t(bytes.size()), out));
}

// These make room.

inline void appendLong(std::int64_t value, Bytes &out)
{
    const char *end = putLong(value, out.extend(longestLong));
    out.resize(std::size_t(end - out.data()));
}

inline void appendBytes(std::string_view bytes, Bytes &out)
{
    appendLong(std::int64_t(bytes.size()), out);
    out.append(bytes);
}

} // namespace riffle::avro
