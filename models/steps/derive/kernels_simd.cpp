#include "steps/derive/kernels.h"

#include <algorithm>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "steps/derive/kernels_simd.cpp"
#include <hwy/foreach_target.h>
// It must follow.
#include "core/byte_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {

using Reals = hn::CappedTag<double, 8>;
using Integers = hn::RebindToSigned<Reals>;

HWY_INLINE auto isClear(const std::uint8_t *flags)
{
    const hn::Rebind<std::uint32_t, Reals> words;
    const hn::RebindToUnsigned<Reals> wide;
    const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, Reals>(), flags);
    return hn::RebindMask(Reals(),
                          hn::Eq(hn::PromoteTo(wide, hn::PromoteTo(words, bytes)), hn::Zero(wide)));
}

HWY_INLINE auto scaled(hn::Vec<Reals> values, Scaling scaling)
{
    const Reals d;
    const auto centred =
        hn::Sub(hn::Sub(values, hn::Set(d, scaling.centre)), hn::Set(d, scaling.remainder));
    return hn::Div(centred, hn::Set(d, scaling.divisor));
}

void scaleRealsKernel(double *values, std::size_t count, Scaling scaling)
{
    const Reals d;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d))
        hn::StoreU(scaled(hn::LoadU(d, values + i), scaling), d, values + i);
}

void scaleBytesKernel(const char *values, std::size_t count, Scaling scaling, float *out)
{
    const Reals d;
    const hn::Rebind<float, Reals> narrow;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, Reals>(),
                                     reinterpret_cast<const std::uint8_t *>(values) + i);
        const auto reals =
            hn::PromoteTo(d, hn::PromoteTo(hn::Rebind<std::int32_t, Reals>(), bytes));
        hn::StoreU(hn::DemoteTo(narrow, scaled(reals, scaling)), narrow, out + i);
    }
}

void toRealsKernel(const std::int64_t *integers, const std::uint8_t *missing, std::size_t count,
                   double *reals)
{
    const Reals d;
    const auto none = hn::Set(d, std::numeric_limits<double>::quiet_NaN());
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto values = hn::ConvertTo(d, hn::LoadU(Integers(), integers + i));
        hn::StoreU(hn::IfThenElse(isClear(missing + i), values, none), d, reals + i);
    }
}

std::size_t keepPresentKernel(const double *values, const std::uint8_t *skip, std::size_t count,
                              double *kept)
{
    const Reals d;
    std::size_t size = 0;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto some = hn::LoadU(d, values + i);
        const auto wanted = hn::And(isClear(skip + i), hn::FirstN(d, count - i));
        size += storeChosen(d, some, hn::And(wanted, hn::Eq(some, some)), kept + size);
    }
    return size;
}

std::size_t narrowestWidthKernel(const std::int64_t *integers, std::size_t count)
{
    const Integers d;
    auto magnitudes = hn::Zero(d);
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto some = hn::IfThenElseZero(hn::FirstN(d, count - i), hn::LoadU(d, integers + i));
        magnitudes = hn::Or(magnitudes, hn::Xor(some, hn::BroadcastSignBit(some)));
    }
    const std::int64_t most = hn::GetLane(hn::MaxOfLanes(d, magnitudes));
    return most <= INT8_MAX ? 1 : most <= INT16_MAX ? 2 : most <= INT32_MAX ? 4 : 8;
}

template<typename Narrow>
HWY_INLINE void narrowTo(const std::int64_t *integers, std::size_t count, char *out)
{
    const hn::RebindToUnsigned<Reals> d;
    const hn::Rebind<Narrow, Reals> narrow;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto some = hn::BitCast(d, hn::LoadU(Integers(), integers + i));
        hn::StoreU(hn::TruncateTo(narrow, some), narrow, reinterpret_cast<Narrow *>(out) + i);
    }
}

void narrowIntegersKernel(const std::int64_t *integers, std::size_t count, std::size_t width,
                          char *out)
{
    if (width == 1)
        narrowTo<std::uint8_t>(integers, count, out);
    else if (width == 2)
        narrowTo<std::uint16_t>(integers, count, out);
    else if (width == 4)
        narrowTo<std::uint32_t>(integers, count, out);
    else
        std::memcpy(out, integers, count * width);
}

template<typename Narrow>
HWY_INLINE void widenFrom(const char *narrow, std::size_t count, std::int64_t *out)
{
    const Integers d;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto some =
            hn::LoadU(hn::Rebind<Narrow, Reals>(), reinterpret_cast<const Narrow *>(narrow) + i);
        if constexpr (sizeof(Narrow) == sizeof(std::int32_t)) {
            hn::StoreU(hn::PromoteTo(d, some), d, out + i);
        } else {
            const auto words = hn::PromoteTo(hn::Rebind<std::int32_t, Reals>(), some);
            hn::StoreU(hn::PromoteTo(d, words), d, out + i);
        }
    }
}

void widenIntegersKernel(const char *narrow, std::size_t count, std::size_t width,
                         std::int64_t *out)
{
    if (width == 1)
        widenFrom<std::int8_t>(narrow, count, out);
    else if (width == 2)
        widenFrom<std::int16_t>(narrow, count, out);
    else if (width == 4)
        widenFrom<std::int32_t>(narrow, count, out);
    else
        std::memcpy(out, narrow, count * width);
}

bool toFloatsKernel(const double *reals, std::size_t count, float *floats)
{
    const Reals d;
    const hn::Rebind<float, Reals> narrow;
    const auto roundsToInfinity = hn::Set(d, 0x1.ffffffp127);
    auto tooLarge = hn::FirstN(d, 0);
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto some = hn::IfThenElseZero(hn::FirstN(d, count - i), hn::LoadU(d, reals + i));
        tooLarge = hn::Or(tooLarge, hn::Ge(hn::Abs(some), roundsToInfinity));
        hn::StoreU(hn::DemoteTo(narrow, some), narrow, floats + i);
    }
    return hn::AllFalse(d, tooLarge);
}

void columnsToRowsKernel(const float *columns, std::size_t width, std::size_t rows, float *out,
                         std::size_t stride)
{
    const hn::CappedTag<float, 4> d;
    std::size_t column = 0;
    std::size_t tiledRows = 0;
#if HWY_TARGET != HWY_SCALAR
    const hn::Repartition<double, decltype(d)> pairs;
    tiledRows = rows / 4 * 4;
    column = width / 4 * 4;
    for (std::size_t row = 0; row < tiledRows; row += 4) {
        for (std::size_t first = 0; first < column; first += 4) {
            const float *in = columns + first * rows + row;
            const auto a = hn::LoadU(d, in);
            const auto b = hn::LoadU(d, in + rows);
            const auto c = hn::LoadU(d, in + 2 * rows);
            const auto e = hn::LoadU(d, in + 3 * rows);
            const auto abLow = hn::BitCast(pairs, hn::InterleaveLower(d, a, b));
            const auto abHigh = hn::BitCast(pairs, hn::InterleaveUpper(d, a, b));
            const auto ceLow = hn::BitCast(pairs, hn::InterleaveLower(d, c, e));
            const auto ceHigh = hn::BitCast(pairs, hn::InterleaveUpper(d, c, e));
            float *to = out + row * stride + first;
            hn::StoreU(hn::BitCast(d, hn::InterleaveLower(pairs, abLow, ceLow)), d, to);
            hn::StoreU(hn::BitCast(d, hn::InterleaveUpper(pairs, abLow, ceLow)), d, to + stride);
            to += 2 * stride;
            hn::StoreU(hn::BitCast(d, hn::InterleaveLower(pairs, abHigh, ceHigh)), d, to);
            hn::StoreU(hn::BitCast(d, hn::InterleaveUpper(pairs, abHigh, ceHigh)), d, to + stride);
        }
    }
#else
    static_cast<void>(d);
#endif
    for (std::size_t rest = 0; rest < width; ++rest) {
        for (std::size_t row = rest < column ? tiledRows : 0; row < rows; ++row)
            out[row * stride + rest] = columns[rest * rows + row];
    }
}

/// Compares in full only where both the first and the last byte are in place.
bool containsTextKernel(std::string_view text, std::string_view sought)
{
    const hn::CappedTag<std::uint8_t, 32> d;
    if (sought.empty() || text.size() < sought.size() - 1 + hn::Lanes(d))
        return text.find(sought) != std::string_view::npos;
    const auto *bytes = reinterpret_cast<const std::uint8_t *>(text.data());
    const auto first = hn::Set(d, std::uint8_t(sought.front()));
    const auto last = hn::Set(d, std::uint8_t(sought.back()));
    const std::size_t places = text.size() - sought.size() + 1;
    for (std::size_t next = 0; next < places; next += hn::Lanes(d)) {
        const std::size_t at = std::min(next, places - hn::Lanes(d));
        auto likely = hn::And(hn::Eq(hn::LoadU(d, bytes + at), first),
                              hn::Eq(hn::LoadU(d, bytes + at + sought.size() - 1), last));
        while (!hn::AllFalse(d, likely)) {
            const auto lane = std::size_t(hn::FindFirstTrue(d, likely));
            if (text.substr(at + lane).starts_with(sought))
                return true;
            likely = hn::AndNot(hn::FirstN(d, lane + 1), likely);
        }
    }
    return false;
}

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riffle {

HWY_EXPORT(scaleRealsKernel);
HWY_EXPORT(scaleBytesKernel);
HWY_EXPORT(toRealsKernel);
HWY_EXPORT(keepPresentKernel);
HWY_EXPORT(narrowestWidthKernel);
HWY_EXPORT(narrowIntegersKernel);
HWY_EXPORT(widenIntegersKernel);
HWY_EXPORT(containsTextKernel);
HWY_EXPORT(toFloatsKernel);
HWY_EXPORT(columnsToRowsKernel);

void scaleReals(double *values, std::size_t count, Scaling scaling)
{
    HWY_DYNAMIC_DISPATCH(scaleRealsKernel)(values, count, scaling);
}

void scaleBytes(const char *values, std::size_t count, Scaling scaling, float *scaled)
{
    HWY_DYNAMIC_DISPATCH(scaleBytesKernel)(values, count, scaling, scaled);
}

void toReals(const std::int64_t *integers, const std::uint8_t *missing, std::size_t count,
             double *reals)
{
    HWY_DYNAMIC_DISPATCH(toRealsKernel)(integers, missing, count, reals);
}

std::size_t keepPresent(const double *values, const std::uint8_t *skip, std::size_t count,
                        double *kept)
{
    return HWY_DYNAMIC_DISPATCH(keepPresentKernel)(values, skip, count, kept);
}

std::size_t narrowestWidth(const std::int64_t *integers, std::size_t count)
{
    return HWY_DYNAMIC_DISPATCH(narrowestWidthKernel)(integers, count);
}

void narrowIntegers(const std::int64_t *integers, std::size_t count, std::size_t width, char *out)
{
    HWY_DYNAMIC_DISPATCH(narrowIntegersKernel)(integers, count, width, out);
}

void widenIntegers(const char *narrow, std::size_t count, std::size_t width, std::int64_t *out)
{
    HWY_DYNAMIC_DISPATCH(widenIntegersKernel)(narrow, count, width, out);
}

bool containsText(std::string_view text, std::string_view sought)
{
    return HWY_DYNAMIC_DISPATCH(containsTextKernel)(text, sought);
}

bool toFloats(const double *reals, std::size_t count, float *floats)
{
    return HWY_DYNAMIC_DISPATCH(toFloatsKernel)(reals, count, floats);
}

void columnsToRows(const float *columns, std::size_t width, std::size_t rows, float *out,
                   std::size_t stride)
{
    HWY_DYNAMIC_DISPATCH(columnsToRowsKernel)(columns, width, rows, out, stride);
}

} // namespace riffle
#endif
