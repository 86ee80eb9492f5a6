#include "formats/csv/tokenizer.h"

#include "formats/text/text_blocks.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/csv/tokenizer_simd.cpp"
#include <hwy/foreach_target.h>
// It must follow.
#include "core/byte_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace riffle::csv::HWY_NAMESPACE {
namespace {

using namespace riffle::HWY_NAMESPACE;

HWY_INLINE Bits highBits(const char *bytes)
{
    const hn::RebindToSigned<ByteLanes<>> di;
    return bitsWhere(bytes, [&](auto vector) {
        return hn::RebindMask(ByteLanes<>(), hn::Lt(hn::BitCast(di, vector), hn::Zero(di)));
    });
}

/// Set from each odd-numbered bit of `marks` up to the next.
HWY_INLINE Bits betweenPairs(Bits marks)
{
#if HWY_TARGET <= HWY_SSE4
    const hn::Full128<Bits> d;
    return hn::GetLane(hn::CLMulLower(hn::Set(d, marks), hn::Set(d, ~Bits(0))));
#else
#pragma GCC unroll 6
    for (int shift = 1; shift < 64; shift *= 2)
        marks ^= marks << shift;
    return marks;
#endif
}

/// The first place after each of `marks` that is not padding. `carry` links one word to the next.
HWY_INLINE Bits nextAfter(Bits marks, Bits padding, Bits &carry)
{
    const Bits starts = marks << 1 | carry;
    const Bits rippled = (starts & padding) + padding;
    carry = marks >> 63 | Bits(rippled < padding);
    return (starts | rippled) & ~padding;
}

/// Finds the delimiters and line ends that count, 64 bytes at a time.
class Scanner
{
public:
    /// Starts outside quotes: at a record's start, or else just after a cell's last quote.
    Scanner(const Dialect &dialect, bool atRecordStart)
        : m_dialect(dialect)
        , m_atCellStart(atRecordStart)
        , m_afterGap(atRecordStart)
    {
    }

    Bits lineEnds = 0;
    Bits cellEnds = 0; ///< Includes the line ends.
    Bits misplaced = 0;

    bool isInsideQuotes() const { return m_inside != 0; }

    /// `valid` has a bit for each byte that is part of the text. False, with the fields left as
    /// they were, for bytes that lie in the middle of a quoted cell.
    HWY_INLINE bool advance(const char *bytes, Bits valid, bool mayQuote)
    {
        if (m_dialect.style.backslashEscapes)
            valid &= ~escapedBytes(bitsOf(bytes, '\\'));
        const Bits quotes = mayQuote ? bitsOf(bytes, m_dialect.style.quote) & valid : 0;
        if (mayQuote && (~m_inside | notDoubled(quotes)) == 0)
            return false;
        lineEnds = bitsOf(bytes, m_dialect.lineEnd) & valid;
        cellEnds = lineEnds;
        if (m_dialect.delimiter == blanks) {
            const Bits gaps = (padding(bytes) & valid) | lineEnds;
            cellEnds |= gaps & ~(gaps << 1 | m_afterGap);
            m_afterGap = gaps >> 63;
        } else if (m_dialect.delimiter != noDelimiter) {
            cellEnds |= bitsOf(bytes, m_dialect.delimiter) & valid;
        }
        if (mayQuote)
            maskQuoted(bytes, valid, quotes);
        return true;
    }

private:
    /// Zero if each quote has just one other beside it.
    HWY_INLINE static Bits notDoubled(Bits quotes)
    {
        const Bits firsts = quotes & ~(quotes << 1);
        return ((firsts | firsts << 1) ^ quotes) | firsts >> 63;
    }

    HWY_INLINE Bits padding(const char *bytes) const
    {
        const Bits spaces = bitsOf(bytes, ' ');
        return m_dialect.delimiter == '\t' ? spaces : spaces | bitsOf(bytes, '\t');
    }

    HWY_INLINE Bits escapedBytes(Bits backslashes)
    {
        const Bits starts = startsOfEscapes(backslashes & ~m_escapesNext);
        return std::exchange(m_escapesNext, starts >> 63) | starts << 1;
    }

    HWY_INLINE void maskQuoted(const char *bytes, Bits valid, Bits quotes)
    {
        const Bits pads = padding(bytes) & valid;
        const Bits cellStarts = nextAfter(cellEnds, pads, m_atCellStart);
        Bits inside = 0;
        for (;;) {
            inside = betweenPairs(quotes) ^ m_inside;
            // A quote may also open right after one that closed, which is how "" works.
            const Bits stray = quotes & inside & ~(cellStarts | quotes << 1 | m_afterQuote);
            if (stray == 0) [[likely]]
                break;
            quotes ^= stray & -stray;
        }
        const Bits followers = nextAfter(quotes & ~inside, pads & ~cellEnds, m_afterClosing);
        if (const Bits odd = followers & valid & ~(cellEnds | quotes))
            misplaced |= odd & ~bitsOf(bytes, '\r');
        m_afterQuote = quotes >> 63;
        m_inside = -(inside >> 63);
        lineEnds &= ~inside;
        cellEnds &= ~inside;
    }

    const Dialect m_dialect;
    // What the word before left open. m_inside is all ones or none; the others are one bit.
    Bits m_atCellStart;
    Bits m_afterGap;
    Bits m_inside = 0;
    Bits m_afterQuote = 0;
    Bits m_afterClosing = 0;
    Bits m_escapesNext = 0;
};

bool holdsQuote(std::string_view text, const Dialect &dialect)
{
    return dialect.style.quote != 0 && text.find(dialect.style.quote) != std::string_view::npos;
}

/// Writes whole runs of places, past those that count, so that few branches are mispredicted.
HWY_INLINE std::uint32_t *listBits(Bits bits, std::uint32_t base, std::uint32_t *out)
{
    std::uint32_t *const end = out + std::popcount(bits);
    const auto writeFour = [&] {
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) {
            *out++ = base + std::uint32_t(std::countr_zero(bits));
            bits &= bits - 1;
        }
    };
    writeFour();
    while (out < end) {
        writeFour();
        writeFour();
    }
    return end;
}

/// The first place from `at` on that lies outside quotes whatever came before, or the text's size.
/// It follows a lone quote after a plain byte, for that quote either closes a stretch or is text.
std::size_t surelyUnquoted(std::string_view text, std::size_t at, const Dialect &dialect)
{
    const char quote = dialect.style.quote;
    for (at = text.find(quote, at); quote != 0 && at < text.size() - 1;
         at = text.find(quote, at + 1)) {
        const char before = text[at - 1];
        if (std::uint8_t(before) > ' ' && before != quote && before != dialect.delimiter
            && text[at + 1] != quote)
            return at + 1;
    }
    return text.size();
}

/// 0 when no record ends after `from`.
std::size_t lastRecordEndFrom(std::string_view text, std::size_t from, const Dialect &dialect)
{
    Scanner scanner(dialect, from == 0);
    std::size_t end = 0;
    for (std::size_t at = from; at < text.size(); at += 64) {
        if (scanner.advance(text.data() + at, lowestBits(text.size() - at),
                            dialect.style.quote != 0))
            end = scanner.lineEnds ? at + std::size_t(std::bit_width(scanner.lineEnds)) : end;
    }
    return end;
}

} // namespace

void findBounds(std::string_view text, const Dialect &dialect, Tokens &tokens)
{
    tokens.bounds.resize(text.size() + 1);
    std::uint32_t *out = tokens.bounds.data();
    *out++ = UINT32_MAX;
    const bool mayQuote = holdsQuote(text, dialect);
    Scanner scanner(dialect, true);
    std::size_t records = 0;
    Bits high = 0;
    for (std::size_t at = 0; at < text.size(); at += 64) {
        const Bits valid = lowestBits(text.size() - at);
        high |= highBits(text.data() + at) & valid;
        if (!scanner.advance(text.data() + at, valid, mayQuote))
            continue;
        records += std::size_t(std::popcount(scanner.lineEnds));
        out = listBits(scanner.cellEnds, std::uint32_t(at), out);
    }
    tokens.bounds.resize(std::size_t(out - tokens.bounds.data()));
    tokens.records = records;
    tokens.openQuote = scanner.isInsideQuotes();
    tokens.misplacedQuote = scanner.misplaced != 0;
    tokens.ascii = high == 0;
}

std::size_t findLastRecordEnd(std::string_view text, const Dialect &dialect)
{
    // Mostly the last few records tell, which keeps this step short: workers take turns at it.
    for (std::size_t tail = 4096; tail < text.size() && !dialect.style.backslashEscapes;
         tail *= 8) {
        const std::size_t from = surelyUnquoted(text, text.size() - tail, dialect);
        if (const std::size_t end = lastRecordEndFrom(text, from, dialect))
            return end;
        if (!holdsQuote(text, dialect))
            return wholeLines(text, dialect.lineEnd);
    }
    return lastRecordEndFrom(text, 0, dialect);
}

} // namespace riffle::csv::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riffle::csv {

HWY_EXPORT(findBounds);
HWY_EXPORT(findLastRecordEnd);

void tokenize(std::string_view text, const Dialect &dialect, Tokens &tokens)
{
    HWY_DYNAMIC_DISPATCH(findBounds)(text, dialect, tokens);
}

std::size_t wholeRecords(std::string_view text, const Dialect &dialect)
{
    return HWY_DYNAMIC_DISPATCH(findLastRecordEnd)(text, dialect);
}

} // namespace riffle::csv
#endif
