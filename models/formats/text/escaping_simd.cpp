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

using PairLanes = hn::CappedTag<std::uint16_t, 32>;
using HalfLanes = hn::Rebind<std::uint8_t, PairLanes>;

/// Stores each byte after its prefix, or alone where that is zero.
HWY_INLINE void storePrefixed(hn::Vec<HalfLanes> prefixes, hn::Vec<HalfLanes> bytes, char *out)
{
#if HWY_TARGET == HWY_SCALAR
    out[0] = char(hn::GetLane(prefixes));
    out[out[0] != 0] = char(hn::GetLane(bytes));
#else
    const PairLanes pairs;
    const hn::Repartition<std::uint8_t, PairLanes> d;
    const auto first = hn::PromoteTo(pairs, prefixes);
    const auto both = hn::Or(first, hn::ShiftLeft<8>(hn::PromoteTo(pairs, bytes)));
    const auto kept = hn::Ne(hn::BitCast(d, hn::Or(first, hn::Set(pairs, 0x100))), hn::Zero(d));
    hn::StoreU(hn::Compress(hn::BitCast(d, both), kept), d, reinterpret_cast<std::uint8_t *>(out));
#endif
}

} // namespace

char *escapeKernel(std::string_view &text, Escaping escaping, char *out)
{
    const HalfLanes d;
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
        storePrefixed(hn::IfThenElseZero(special, hn::Set(d, std::uint8_t(escaping.mark))), bytes,
                      out);
        out += count + std::size_t(std::popcount(bitsOfMask(d, special) & lowestBits(count)));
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
        auto meanings = loadUpTo(d, at + 1, left - 1);
        auto known = marksAndQuotes(d, meanings, escaping);
        if (escaping.mark == '\\')
            translate(d, meanings, letters, controls, known);

        // An escape's meaning takes the place of its mark, and its second byte goes.
        const auto marks = hn::Eq(bytes, hn::Set(d, std::uint8_t(escaping.mark)));
        const Bits starts = startsOfEscapes(bitsOfMask(d, marks) & ~escapesNext);
        const Bits kept = ~(starts << 1 | escapesNext) & lowestBits(hn::Lanes(d));
        escapesNext = starts >> (hn::Lanes(d) - 1);
        hn::StoreU(hn::Compress(hn::IfThenElse(marks, meanings, bytes),
                                hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t *>(&kept))),
                   d, reinterpret_cast<std::uint8_t *>(out));
        if (const Bits rare = starts & ~bitsOfMask(d, known); HWY_UNLIKELY(rare != 0)) {
            const auto count = std::size_t(std::countr_zero(rare));
            text = {at + count, end};
            return out + std::popcount(kept & lowestBits(count));
        }
        const std::size_t count = std::min(left, hn::Lanes(d));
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
