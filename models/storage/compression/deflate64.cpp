#include "storage/compression/deflate64.h"

#include "core/buffer.h"
#include "core/resources.h"
#include "core/wording.h"
#include "storage/inputs/streams.h"

#include <array>
#include <vector>

namespace riffle {

namespace {

/// Bits from the lowest of each byte upwards.
class BitReader
{
public:
    explicit BitReader(std::shared_ptr<Input> input)
        : m_cursor(std::move(input))
    {
    }

    void workFor(Job &job) { m_job = &job; }
    Error invalid() const
    {
        return damagedFile(m_cursor.input().displayName(), tr("its compressed data is not valid"));
    }

    /// Up to 16 bits; zeros past the end.
    unsigned peek(unsigned count)
    {
        if (m_count < count)
            refill();
        return unsigned(m_bits) & ((1U << count) - 1);
    }
    void drop(unsigned count)
    {
        if (count > m_count)
            throw truncatedFile(m_cursor.input().displayName());
        m_bits >>= count;
        m_count -= count;
    }
    unsigned take(unsigned count)
    {
        const unsigned bits = peek(count);
        drop(count);
        return bits;
    }
    void alignToByte() { drop(m_count % 8); }

private:
    void refill()
    {
        for (; m_count <= 56; m_count += 8) {
            if (m_next == m_filled) {
                m_next = 0;
                m_filled = m_cursor.read(m_buffer, *m_job);
                if (m_filled == 0)
                    return;
            }
            m_bits |= std::uint64_t(std::uint8_t(m_buffer[m_next++])) << m_count;
        }
    }

    Cursor m_cursor;
    Job *m_job = nullptr;
    Bytes m_buffer{64 * KiB};
    std::size_t m_next = 0;
    std::size_t m_filled = 0;
    std::uint64_t m_bits = 0;
    unsigned m_count = 0;
};

/// A canonical Huffman code, as a table with an entry for every pattern of its longest length.
class HuffmanCode
{
public:
    void assign(std::span<const std::uint8_t> lengths, const BitReader &bits)
    {
        m_longest = *std::ranges::max_element(lengths);
        m_table.assign(std::size_t(1) << m_longest, 0);
        unsigned code = 0;
        for (unsigned length = 1; length <= m_longest; ++length, code *= 2) {
            for (unsigned symbol = 0; symbol < lengths.size(); ++symbol) {
                if (lengths[symbol] != length)
                    continue;
                if (code >> length != 0)
                    throw bits.invalid();
                for (unsigned i = reversed(code++, length); i < m_table.size(); i += 1U << length)
                    m_table[i] = std::uint16_t(symbol * 16 + length);
            }
        }
    }

    unsigned read(BitReader &bits) const
    {
        const unsigned entry = m_table[bits.peek(m_longest)];
        if (entry == 0)
            throw bits.invalid();
        bits.drop(entry % 16);
        return entry / 16;
    }

private:
    static unsigned reversed(unsigned code, unsigned length)
    {
        unsigned result = 0;
        for (; length > 0; --length, code /= 2)
            result = result * 2 + code % 2;
        return result;
    }

    std::vector<std::uint16_t> m_table;
    unsigned m_longest = 0;
};

class Deflate64Decoder final : public Decoder
{
public:
    explicit Deflate64Decoder(std::shared_ptr<Input> packed)
        : m_bits(std::move(packed))
    {
    }

    std::optional<std::size_t> decode(std::span<char> out, Job &job) override
    {
        if (m_given == m_text.size() && (m_inBlock || !m_lastBlock)) {
            m_bits.workFor(job);
            slideWindow();
            m_inBlock ? continueBlock() : beginBlock();
            return std::nullopt;
        }
        const std::size_t count = asText(m_text).copy(out.data(), out.size(), m_given);
        m_given += count;
        return count;
    }

private:
    static constexpr std::size_t window = 64 * KiB;
    static constexpr std::size_t mostText = 8 * window;
    static constexpr unsigned endOfBlock = 256;

    void slideWindow()
    {
        if (m_text.size() < mostText)
            return;
        std::memmove(m_text.data(), m_text.end() - window, window);
        m_text.resize(window);
        m_given = window;
    }

    void beginBlock()
    {
        m_lastBlock = m_bits.take(1) != 0;
        const unsigned kind = m_bits.take(2);
        m_inBlock = kind != 0;
        if (kind == 0)
            copyStoredBlock();
        else if (kind == 1)
            useFixedCodes();
        else if (kind == 2)
            readCodes();
        else
            throw m_bits.invalid();
    }

    void copyStoredBlock()
    {
        m_bits.alignToByte();
        unsigned size = m_bits.take(16);
        if ((size ^ m_bits.take(16)) != 0xffff)
            throw m_bits.invalid();
        while (size-- > 0)
            m_text.append(char(m_bits.take(8)));
    }

    void useFixedCodes()
    {
        std::vector<std::uint8_t> lengths(288, 8);
        std::fill(&lengths[144], &lengths[256], 9);
        std::fill(&lengths[256], &lengths[280], 7);
        m_symbols.assign(lengths, m_bits);
        m_distances.assign(std::vector<std::uint8_t>(32, 5), m_bits);
    }

    void readCodes()
    {
        constexpr std::array order{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                   11, 4,  12, 3, 13, 2, 14, 1, 15};
        const unsigned symbols = 257 + m_bits.take(5);
        const unsigned all = symbols + 1 + m_bits.take(5);
        std::vector<std::uint8_t> lengths(order.size());
        for (const int symbol : std::span(order).first(4 + m_bits.take(4)))
            lengths[std::size_t(symbol)] = std::uint8_t(m_bits.take(3));
        HuffmanCode lengthCode;
        lengthCode.assign(lengths, m_bits);

        for (lengths.clear(); lengths.size() < all;) {
            const unsigned symbol = lengthCode.read(m_bits);
            if (symbol < 16)
                lengths.push_back(std::uint8_t(symbol));
            else if (symbol > 16)
                lengths.resize(lengths.size()
                               + (symbol == 17 ? 3 + m_bits.take(3) : 11 + m_bits.take(7)));
            else if (!lengths.empty())
                lengths.resize(lengths.size() + 3 + m_bits.take(2), std::uint8_t(lengths.back()));
            else
                throw m_bits.invalid();
        }
        if (lengths.size() != all)
            throw m_bits.invalid();
        m_symbols.assign(std::span(lengths).first(symbols), m_bits);
        m_distances.assign(std::span(lengths).subspan(symbols), m_bits);
    }

    void continueBlock()
    {
        while (m_inBlock && m_text.size() < mostText) {
            const unsigned symbol = m_symbols.read(m_bits);
            if (symbol < endOfBlock)
                m_text.append(char(symbol));
            else if (symbol > endOfBlock)
                repeat(symbol - endOfBlock - 1);
            else
                m_inBlock = false;
        }
    }

    /// Codes come in groups of `group`, each group with one more extra bit than the one before.
    unsigned valueOf(unsigned code, unsigned group)
    {
        if (code < 2 * group)
            return code;
        const unsigned extra = code / group - 1;
        return ((group + code % group) << extra) + m_bits.take(extra);
    }

    void repeat(unsigned lengthCode)
    {
        constexpr unsigned lastCode = 28;
        const unsigned length =
            3 + (lengthCode == lastCode ? m_bits.take(16) : valueOf(lengthCode, 4));
        const unsigned distance = 1 + valueOf(m_distances.read(m_bits), 2);
        if (lengthCode > lastCode || distance > m_text.size())
            throw m_bits.invalid();
        // Byte by byte, since the two stretches may overlap.
        char *to = m_text.extend(length);
        for (const char *from = to - distance, *end = to + length; to != end;)
            *to++ = *from++;
    }

    BitReader m_bits;
    HuffmanCode m_symbols;
    HuffmanCode m_distances;
    Bytes m_text; ///< The window, then what was decoded since.
    std::size_t m_given = 0;
    bool m_inBlock = false;
    bool m_lastBlock = false;
};

} // namespace

std::unique_ptr<Decoder> deflate64Decoder(std::shared_ptr<Input> packed)
{
    return std::make_unique<Deflate64Decoder>(std::move(packed));
}

} // namespace riffle
