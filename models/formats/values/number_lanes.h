// Highway includes this file once for each instruction set, so its guard toggles.
#if defined(RIFFLE_NUMBER_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef RIFFLE_NUMBER_LANES
#undef RIFFLE_NUMBER_LANES
#else
#define RIFFLE_NUMBER_LANES
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Each lane holds one cell: its last eight bytes, the last of them on top.
using Words = hn::ScalableTag<std::uint64_t>;
using WordVector = hn::Vec<Words>;

constexpr std::size_t groupRows = 64;
constexpr std::uint64_t everyByte = 0x0101010101010101;
static_assert(std::endian::native == std::endian::little);

/// Where the cells of some consecutive rows lie, without padding and quotes.
struct Group
{
    alignas(64) std::array<std::uint64_t, groupRows> lastBytes;
    alignas(64) std::array<std::uint64_t, groupRows> lengths;
    std::array<const char *, groupRows> ends;
};

HWY_INLINE std::uint64_t wordAt(const char *bytes)
{
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

#if HWY_TARGET != HWY_SCALAR

/// Eight digits, each from 0 to 9, as one number.
HWY_INLINE WordVector valueOfDigits(WordVector digits)
{
    const Words d;
    const hn::Repartition<std::uint16_t, Words> d16;
    const hn::Repartition<std::uint32_t, Words> d32;
    const auto pairs = hn::ShiftRight<8>(hn::BitCast(d16, digits) * hn::Set(d16, 10 * 256 + 1));
    const auto fours = hn::ShiftRight<16>(hn::BitCast(d32, pairs) * hn::Set(d32, 100 * 65536 + 1));
    return hn::MulEven(fours, hn::Set(d32, 10000)) + hn::ShiftRight<32>(hn::BitCast(d, fours));
}

/// Exact below 2^52, and cheaper than a general conversion.
HWY_INLINE auto asDoubles(WordVector values)
{
    const hn::RebindToFloat<Words> df;
    const auto offset = hn::Set(df, 0x1p52);
    return hn::BitCast(df, values | hn::BitCast(Words(), offset)) - offset;
}

#endif

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
