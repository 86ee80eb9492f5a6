#include "formats/text/escaping.h"

#include <algorithm>
#include <bit>

// Only this instruction set closes the gaps among 64 bytes in one step.
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/text/escaping_simd.cpp"
#include <hwy/foreach_target.h>
// It must follow.
#include "core/byte_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {
namespace {

constexpr std::string_view controls = "\n\r\t";
constexpr std::string_view letters = "nrt";

/// Replaces the bytes that are in `from` by their counterparts, and adds them to `found`.
template<typename Lanes>
HWY_INLINE void translate(Lanes d, hn::Vec<Lanes> &bytes, std::string_view from,
                          std::string_view to, hn::Mask<Lanes> &found)
{
#pragma GCC unroll 3
    for (std::size_t i = 0; i < 3; ++i) {
        const auto same = hn::Eq(bytes, hn::Set(d, std::uint8_t(from[i])));
        bytes = hn::IfThenElse(same, hn::Set(d, std::uint8_t(to[i])), bytes);
        found = hn::Or(found, same);
    }
}

template<typename Lanes>
HWY_INLINE hn::Mask<Lanes> marksAndQuotes(Lanes d, hn::Vec<Lanes> bytes, Escaping escaping)
{
    return hn::Or(hn::Eq(bytes, hn::Set(d, std::uint8_t(escaping.mark))),
                  hn::Eq(bytes, hn::Set(d, std::uint8_t(escaping.quote))));
}

using EscapeLanes = ByteLanes<32>;

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void storeMarked(hn::Vec<EscapeLanes> bytes, Bits marked, char mark, char *out)
{
    out[0] = mark;
    out[marked] = char(hn::GetLane(bytes));
}

HWY_INLINE void storeKept(hn::Vec<ByteLanes<>> bytes, Bits, char *out)
{
    *out = char(hn::GetLane(bytes));
}

#elif HWY_TARGET == HWY_AVX3_DL

template<typename Lanes>
HWY_INLINE hn::Mask<Lanes> maskOfBits(Lanes d, Bits bits)
{
    return hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t *>(&bits));
}

HWY_INLINE void storeKept(hn::Vec<ByteLanes<>> bytes, Bits kept, char *out)
{
    const ByteLanes<> d;
    hn::StoreU(hn::Compress(bytes, maskOfBits(d, kept)), d, reinterpret_cast<std::uint8_t *>(out));
}

HWY_INLINE void storeMarked(hn::Vec<EscapeLanes> bytes, Bits marked, char mark, char *out)
{
    constexpr Bits marks = 0x5555555555555555;
    const hn::Rebind<std::uint16_t, EscapeLanes> d;
    const auto pairs =
        hn::Or(hn::Set(d, std::uint8_t(mark)), hn::ShiftLeft<8>(hn::PromoteTo(d, bytes)));
    storeKept(hn::BitCast(ByteLanes<>(), pairs), _pdep_u64(marked, marks) | ~marks, out);
}

#else

using Order = std::array<std::uint8_t, 16>;

/// For each choice among eight bytes, the order that gives a chosen one `ifChosen` places and any
/// other one place fewer. Of two places, the first takes the ninth byte.
template<int ifChosen>
alignas(sizeof(Order)) constexpr auto orders = [] {
    std::array<Order, 256> all{};
    for (unsigned choice = 0; choice < all.size(); ++choice) {
        std::uint8_t *next = all[choice].data();
        for (std::uint8_t byte = 0; byte < 8; ++byte) {
            const unsigned places = ifChosen - 1 + (choice >> byte & 1);
            if (places == 2)
                *next++ = 8;
            if (places > 0)
                *next++ = byte;
        }
    }
    return all;
}();

/// Moves eight bytes at a time, since Highway's Compress() is slow for bytes on these processors.
template<int ifChosen, typename Vector>
HWY_INLINE void storeInOrder(Vector bytes, Bits chosen, char ninth, char *out)
{
    const hn::DFromV<Vector> all;
    const hn::Full128<std::uint8_t> d;
    const hn::Full64<std::uint8_t> half;
    constexpr std::size_t eights = hn::MaxLanes(all) / 8;
    std::array<std::uint8_t, 8 * eights> stored;
    hn::StoreU(bytes, all, stored.data());
    std::array<hn::Vec<decltype(d)>, eights> ordered;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < eights; ++i) {
        const auto eight = hn::LoadU(half, &stored[8 * i]);
        const Order &order = orders<ifChosen>[std::uint8_t(chosen >> 8 * i)];
        ordered[i] = hn::TableLookupBytes(hn::Combine(d, hn::Set(half, ninth), eight),
                                          hn::Load(d, order.data()));
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < eights; ++i) {
        const std::size_t place =
            8 * i * (ifChosen - 1) + std::size_t(std::popcount(chosen & lowestBits(8 * i)));
        hn::StoreU(ordered[i], d, reinterpret_cast<std::uint8_t *>(out) + place);
    }
}

HWY_INLINE void storeMarked(hn::Vec<EscapeLanes> bytes, Bits marked, char mark, char *out)
{
    storeInOrder<2>(bytes, marked, mark, out);
}

HWY_INLINE void storeKept(hn::Vec<ByteLanes<>> bytes, Bits kept, char *out)
{
    storeInOrder<1>(bytes, kept, 0, out);
}

#endif

} // namespace

char *escapeKernel(std::string_view &text, Escaping escaping, char *out)
{
    const EscapeLanes d;
    const char *at = text.begin();
    const char *const end = text.end();
    for (Bits rare = 0; at < end && rare == 0;) {
        std::size_t count = std::min(std::size_t(end - at), hn::Lanes(d));
        auto bytes = loadUpTo(d, at, count);
        auto special = marksAndQuotes(d, bytes, escaping);
        if (escaping.mark == '\\') {
            translate(d, bytes, controls, letters, special);
            const auto low = hn::Eq(hn::And(bytes, hn::Set(d, 0xe0)), hn::Zero(d));
            rare = bitsOfMask(d, low) & lowestBits(count);
            if (HWY_UNLIKELY(rare != 0))
                count = std::size_t(std::countr_zero(rare));
        }
        const Bits marked = bitsOfMask(d, special);
        storeMarked(bytes, marked, escaping.mark, out);
        out += count + std::size_t(std::popcount(marked & lowestBits(count)));
        at += count;
    }
    text = {at, end};
    return out;
}

char *unescapeKernel(std::string_view &text, Escaping escaping, char *out)
{
    const ByteLanes<> d;
    const char *at = text.begin();
    const char *const end = text.end();
    // The next load never waits for this vector to be looked at.
    for (Bits escapesNext = 0; at < end;) {
        const auto left = std::size_t(end - at);
        const auto bytes = loadUpTo(d, at, left);
        const auto marks = hn::Eq(bytes, hn::Set(d, std::uint8_t(escaping.mark)));
        const Bits marked = bitsOfMask(d, marks);
        const std::size_t count = std::min(left, hn::Lanes(d));
        // The guess pays only where no single instruction drops bytes.
        if (HWY_TARGET != HWY_AVX3_DL && (marked | escapesNext) == 0) {
            hn::StoreU(bytes, d, reinterpret_cast<std::uint8_t *>(out));
            out += count;
            at += count;
            continue;
        }
        auto meanings = loadUpTo(d, at + 1, left - 1);
        auto known = marksAndQuotes(d, meanings, escaping);
        if (escaping.mark == '\\')
            translate(d, meanings, letters, controls, known);

        // An escape's meaning takes the place of its mark, and its second byte goes.
        const Bits starts = startsOfEscapes(marked & ~escapesNext);
        const Bits kept = ~(starts << 1 | escapesNext) & lowestBits(hn::Lanes(d));
        escapesNext = starts >> (hn::Lanes(d) - 1);
        storeKept(hn::IfThenElse(marks, meanings, bytes), kept, out);
        if (const Bits rare = starts & ~bitsOfMask(d, known); HWY_UNLIKELY(rare != 0)) {
            const auto done = std::size_t(std::countr_zero(rare));
            text = {at + done, end};
            return out + std::popcount(kept & lowestBits(done));
        }
        out += std::popcount(kept & lowestBits(count));
        at += count;
    }
    text = {end, end};
    return out;
}

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riffle {

HWY_EXPORT(escapeKernel);
HWY_EXPORT(unescapeKernel);

char *takeToEscape(std::string_view &text, Escaping escaping, char *out)
{
    return HWY_DYNAMIC_DISPATCH(escapeKernel)(text, escaping, out);
}

char *takeToUnescape(std::string_view &text, Escaping escaping, char *out)
{
    return HWY_DYNAMIC_DISPATCH(unescapeKernel)(text, escaping, out);
}

} // namespace riffle
#endif
