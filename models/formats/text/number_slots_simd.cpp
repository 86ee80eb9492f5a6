#include "formats/text/number_slots.h"

#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/text/number_slots_simd.cpp"
#include <hwy/foreach_target.h>
// It must follow.
#include "core/byte_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {
namespace {

constexpr std::size_t slotBytes = sizeof(NumberSlot);

/// The slot holds zeros after the text. There are no branches, since signs come at random.
HWY_INLINE bool isJsonNumber(const char *slot, std::size_t size)
{
    const ByteLanes<slotBytes> d;
    const Bits digits = bitsWhere<slotBytes>(slot, [&](auto bytes) {
        const auto beyond = hn::SaturatedSub(hn::Sub(bytes, hn::Set(d, '0')), hn::Set(d, 9));
        return hn::Eq(beyond, hn::Zero(d));
    });
    const Bits points = bitsOf<slotBytes>(slot, '.');
    const Bits exponents = bitsOf<slotBytes>(slot, 'e') | bitsOf<slotBytes>(slot, 'E');
    const Bits minuses = bitsOf<slotBytes>(slot, '-');
    const Bits first = 1 + (minuses & 1);
    const Bits all = lowestBits(size);

    const Bits fitting = digits | (points & digits << 1 & digits >> 1) | (exponents & digits << 1)
                         | ((minuses | bitsOf<slotBytes>(slot, '+')) & exponents << 1)
                         | (minuses & 1);
    const Bits leadingZero = bitsOf<slotBytes>(slot, '0') & first & digits >> 1;
    const Bits lacking = (first | (all ^ all >> 1)) & ~digits;
    const Bits repeated =
        (points & (points - 1)) | (exponents & (exponents - 1)) | (points & ~(exponents - 1));
    return ((all & ~fitting) | leadingZero | lacking | repeated) == 0;
}

} // namespace

void slotsKernel(const double *reals, const std::string_view *texts, std::size_t rows,
                 NumberSlot *numbers)
{
    const ByteLanes<slotBytes> d;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t at = 0; at < slotBytes; at += hn::Lanes(d)) {
            const std::string_view rest = texts[row].substr(std::min(at, texts[row].size()));
            hn::StoreU(loadUpTo(d, rest.data(), rest.size()), d,
                       reinterpret_cast<std::uint8_t *>(numbers + row) + at);
        }
    }
    for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t size = texts[row].size();
        const int kept = int(size < slotBytes)
                         & int(std::abs(reals[row] - std::trunc(reals[row])) > 0)
                         & int(isJsonNumber(reinterpret_cast<const char *>(numbers + row), size));
        numbers[row].size = std::uint8_t(size * kept);
    }
}

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riffle {

HWY_EXPORT(slotsKernel);

void keepJsonSpellings(const Column &reals, const Column &texts, NumberSlot *numbers)
{
    HWY_DYNAMIC_DISPATCH(slotsKernel)
    (reals.reals.data(), texts.texts.data(), reals.size(), numbers);
}

} // namespace riffle
#endif
