#pragma once

#include "core/column.h"
#include "steps/spill/partition.h"

#include <QtEndian>

namespace riffle {

/// The types whose values have an order.
QList<Type> keyTypes();

/// One column of a key.
struct KeyPart
{
    const Column *cells = nullptr;
    bool descending = false;
    /// Makes integers comparable with reals, and dates with times.
    bool widened = false;
};

/// For each row of a batch, bytes that compare as its cells do, with missing cells last.
/// No key is the start of another.
class RowKeys
{
public:
    void encode(std::span<const KeyPart> parts, std::size_t rows);
    /// Shorter keys, which are equal where those of encode() are, but have no order.
    void encodeUnordered(std::span<const KeyPart> parts, std::size_t rows);
    std::string_view operator[](std::size_t row) const
    {
        return {m_bytes.data() + m_starts[row], m_starts[row + 1] - m_starts[row]};
    }

private:
    Bytes m_bytes;
    Buffer<std::size_t> m_starts;
};

std::uint64_t hashOfKey(std::string_view key);
/// A number that orders keys as far as their first eight bytes do.
std::uint64_t leadingBitsOfKey(std::string_view key);

/// A row's number, as bytes that compare as numbers do.
inline std::uint64_t bigEndian(std::uint64_t number)
{
    return qToBigEndian(quint64(number));
}

/// The payload of a row that travels with its key. Such entries are ordered by key, then by row.
struct KeyedRow
{
    std::string_view key;
    std::uint64_t bigEndianRow = 0;
    std::string_view record;

    explicit KeyedRow(std::string_view payload)
    {
        const std::size_t end = payload.size() - sizeof(std::uint32_t);
        const auto keySize = loadBytes<std::uint32_t>(payload.data() + end);
        key = {payload.data(), keySize};
        bigEndianRow = loadBytes<std::uint64_t>(payload.data() + keySize);
        record = {key.end() + sizeof bigEndianRow, payload.data() + end};
    }
    std::uint64_t row() const { return bigEndian(bigEndianRow); }

    /// Calls `take` with the pieces of a payload.
    template<typename Take>
    static void pack(std::string_view key, std::uint64_t row, std::string_view record, Take take)
    {
        take(key, bytesOf(bigEndian(row)), record, bytesOf(std::uint32_t(key.size())));
    }
    /// About what a payload takes beside its record, for a key of one number.
    static constexpr std::size_t overhead = 21;
};

} // namespace riffle
