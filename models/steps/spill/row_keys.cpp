#include "steps/spill/row_keys.h"

#include "core/value_text.h"
#include "steps/fit/ranks.h"

#include <bit>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace riffle {

namespace {

constexpr char presentMark = 1;
constexpr char missingMark = 2;
constexpr std::uint64_t signBit = std::uint64_t(1) << 63;

void appendBits(Bytes &out, std::uint64_t bits)
{
    const std::uint64_t ordered = bigEndian(bits);
    std::memcpy(out.extend(sizeof ordered), &ordered, sizeof ordered);
}

/// The number of bytes that are left without the leading zeros, and then those bytes.
[[gnu::always_inline]] inline void appendShortBits(Bytes &out, std::uint64_t bits)
{
    const auto size = std::size_t(std::bit_width(bits) + 7) / 8;
    char *at = out.extend(1 + size);
    *at = char(size);
    qToLittleEndian(quint64(bits), at + 1); // The rest falls into the padding.
}

void appendOrderedInteger(Bytes &out, std::int64_t value)
{
    appendBits(out, std::uint64_t(value) ^ signBit);
}

void appendOrderedReal(Bytes &out, double value)
{
    appendBits(out, orderedKey(value));
}

/// Two zero bytes end it, so one in the text is followed by 1.
void appendOrderedText(Bytes &out, std::string_view text)
{
    for (std::size_t zero = text.find('\0'); zero != std::string_view::npos;
         zero = text.find('\0')) {
        out.append(text.substr(0, zero + 1));
        out.append('\1');
        text.remove_prefix(zero + 1);
    }
    out.append(text);
    std::fill_n(out.extend(2), 2, '\0');
}

/// The nearest real, and then what rounding to it lost.
void appendIntegerAmongReals(Bytes &out, std::int64_t value)
{
    const auto nearest = double(value);
    const std::uint64_t rounded =
        nearest < 0 ? std::uint64_t(std::int64_t(nearest)) : std::uint64_t(nearest);
    appendOrderedReal(out, nearest);
    appendOrderedInteger(out, std::int64_t(std::uint64_t(value) - rounded));
}

void appendTensorCell(Bytes &out, const Column &cells, std::size_t row)
{
    if (!cells.isSparse()) {
        const std::size_t size = cells.elements.size() / cells.size();
        out.append({cells.elements.data() + row * size, size});
        return;
    }
    for (std::size_t i = cells.starts[row]; i < cells.starts[row + 1]; ++i) {
        if (cells.reals[i] == 0)
            continue;
        appendBits(out, std::uint64_t(cells.indices[i]) + 1);
        appendOrderedReal(out, cells.reals[i]);
    }
    appendBits(out, 0);
}

void appendKeyCell(Bytes &out, const KeyPart &part, std::size_t row)
{
    const Column &cells = *part.cells;
    if (isTextual(cells.type)) {
        appendOrderedText(out, cells.texts[row]);
    } else if (cells.type == Type::Tensor) {
        appendTensorCell(out, cells, row);
    } else if (cells.type == Type::Real) {
        appendOrderedReal(out, cells.reals[row]);
        if (part.widened)
            appendOrderedInteger(out, 0);
    } else if (part.widened && cells.type == Type::Integer) {
        appendIntegerAmongReals(out, cells.integers[row]);
    } else if (part.widened && cells.type == Type::Date) {
        appendOrderedInteger(out, cells.integers[row] * microsecondsPerDay);
    } else {
        appendOrderedInteger(out, cells.integers[row]);
    }
}

} // namespace

QList<Type> keyTypes()
{
    return {Type::Integer,  Type::Real,     Type::Boolean, Type::Date,
            Type::DateTime, Type::Category, Type::Text};
}

void RowKeys::encode(std::span<const KeyPart> parts, std::size_t rows)
{
    m_bytes.clear();
    m_starts.resize(rows + 1);
    m_starts[0] = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        for (const KeyPart &part : parts) {
            const bool missing = part.cells->missing[row] != 0;
            m_bytes.append(missing ? missingMark : presentMark);
            if (missing)
                continue;
            const std::size_t start = m_bytes.size();
            appendKeyCell(m_bytes, part, row);
            for (std::size_t i = start; part.descending && i < m_bytes.size(); ++i)
                m_bytes[i] = char(~m_bytes[i]);
        }
        m_starts[row + 1] = m_bytes.size();
    }
}

void RowKeys::encodeUnordered(std::span<const KeyPart> parts, std::size_t rows)
{
    m_bytes.clear();
    m_starts.resize(rows + 1);
    m_starts[0] = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        for (const KeyPart &part : parts) {
            const Column &cells = *part.cells;
            if (cells.missing[row]) {
                m_bytes.append(char(sizeof(std::uint64_t) + 1));
            } else if (isTextual(cells.type)) {
                appendShortBits(m_bytes, cells.texts[row].size());
                m_bytes.append(cells.texts[row]);
            } else if (cells.type == Type::Tensor) {
                m_bytes.append(presentMark);
                appendTensorCell(m_bytes, cells, row);
            } else {
                appendShortBits(m_bytes, cells.type == Type::Real
                                             ? std::bit_cast<std::uint64_t>(cells.reals[row] + 0.0)
                                             : std::uint64_t(cells.integers[row]));
            }
        }
        m_starts[row + 1] = m_bytes.size();
    }
}

std::uint64_t hashOfKey(std::string_view key)
{
    return XXH3_64bits(key.data(), key.size());
}

std::uint64_t leadingBitsOfKey(std::string_view key)
{
    if (key.front() == missingMark)
        return UINT64_MAX;
    std::uint64_t bits = 0;
    key.copy(reinterpret_cast<char *>(&bits), sizeof bits, 1);
    return bigEndian(bits);
}

} // namespace riffle
