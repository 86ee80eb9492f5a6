// Highway includes this file once for each instruction set, so its guard toggles.
#if defined(RIFFLE_BYTE_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef RIFFLE_BYTE_LANES
#undef RIFFLE_BYTE_LANES
#else
#define RIFFLE_BYTE_LANES
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// One bit for each of up to 64 bytes, the first byte in the lowest.
using Bits = std::uint64_t;
template<std::size_t most = 64>
using ByteLanes = hn::CappedTag<std::uint8_t, most>;

HWY_INLINE Bits lowestBits(std::size_t count)
{
    return count >= 64 ? ~Bits(0) : (Bits(1) << count) - 1;
}

template<typename Lanes>
HWY_INLINE Bits bitsOfMask(Lanes d, hn::Mask<Lanes> mask)
{
    Bits bits = 0;
    hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t *>(&bits));
    return bits;
}

/// Which of `size` bytes pass a test of vectors.
template<std::size_t size = 64, typename Test>
HWY_INLINE Bits bitsWhere(const char *bytes, Test test)
{
    const ByteLanes<size> d;
    const auto *first = reinterpret_cast<const std::uint8_t *>(bytes);
    Bits bits = 0;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < size; at += hn::Lanes(d))
        bits |= bitsOfMask(d, test(hn::LoadU(d, first + at))) << at;
    return bits;
}

template<std::size_t size = 64>
HWY_INLINE Bits bitsOf(const char *bytes, char wanted)
{
    const auto all = hn::Set(ByteLanes<size>(), std::uint8_t(wanted));
    return bitsWhere<size>(bytes, [&](auto vector) { return hn::Eq(vector, all); });
}

/// The first, third, fifth … of each run of marks: those that are not escaped themselves.
HWY_INLINE Bits startsOfEscapes(Bits marks)
{
    constexpr Bits even = 0x5555555555555555;
    const Bits evenRuns = marks & ~(marks + (marks & ~(marks << 1) & even));
    return marks & ~(evenRuns ^ even);
}

/// The first `count` bytes, and zeros in the other lanes. Without masked loads it reads on past
/// them, as strlen() does, where that stays in their page and no sanitizer is watching.
template<typename Lanes>
HWY_INLINE hn::Vec<Lanes> loadUpTo(Lanes d, const char *bytes, std::size_t count)
{
    constexpr std::size_t smallestPage = 4096;
    constexpr std::size_t most = hn::MaxLanes(Lanes());
    static constexpr auto onesThenZeros = [] {
        std::array<std::uint8_t, 2 * most> mask{};
        std::fill_n(mask.begin(), most, 0xff);
        return mask;
    }();
    const auto *first = reinterpret_cast<const std::uint8_t *>(bytes);
    if (!HWY_MEM_OPS_MIGHT_FAULT && HWY_TARGET != HWY_SCALAR)
        return hn::MaskedLoad(hn::FirstN(d, std::min(count, hn::Lanes(d))), d, first);
    if (count >= hn::Lanes(d))
        return hn::LoadU(d, first);
    const std::uint8_t *mask = &onesThenZeros[most - count];
    first = count == 0 ? mask : first;
    if (!(HWY_IS_ASAN || HWY_IS_TSAN)
        && reinterpret_cast<std::uintptr_t>(first) % smallestPage <= smallestPage - most) [[likely]]
        return hn::And(hn::LoadU(d, first), hn::LoadU(d, mask));
    std::array<std::uint8_t, most> copy{};
    std::copy_n(first, count, copy.data());
    return hn::LoadU(d, copy.data());
}

/// Stores a whole vector of 64-bit lanes, with the chosen ones first, and returns their number.
template<typename Lanes>
HWY_INLINE std::size_t storeChosen(Lanes d, hn::Vec<Lanes> lanes, hn::Mask<Lanes> chosen,
                                   hn::TFromD<Lanes> *out)
{
#if HWY_TARGET == HWY_AVX2
    // Highway's Compress() builds such a table anew at each call.
    alignas(32) static constexpr auto orders = [] {
        std::array<std::array<std::uint32_t, 8>, 16> all{};
        for (unsigned choice = 0; choice < all.size(); ++choice) {
            for (std::uint32_t half = 0, place = 0; half < 8; ++half) {
                all[choice][place] = half;
                place += choice >> half / 2 & 1;
            }
        }
        return all;
    }();
    const hn::Repartition<std::uint32_t, Lanes> halves;
    const auto order = hn::SetTableIndices(halves, orders[bitsOfMask(d, chosen)].data());
    hn::StoreU(hn::BitCast(d, hn::TableLookupLanes(hn::BitCast(halves, lanes), order)), d, out);
#else
    hn::StoreU(hn::Compress(lanes, chosen), d, out);
#endif
    return hn::CountTrue(d, chosen);
}

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
