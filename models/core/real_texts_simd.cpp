#include "core/integer_text.h"
#include "core/real_texts.h"
#include "core/value_text.h"

#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/real_texts_simd.cpp"
#include <hwy/foreach_target.h>
// It must follow.
#include "core/byte_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {
namespace {

using Reals = hn::CappedTag<double, 8>;
using RealVector = hn::Vec<Reals>;

constexpr std::size_t runLength = 128;
/// A number is written out as three groups of eight digits.
constexpr std::size_t allDigits = 24;

constexpr auto powersOfTen = [] {
    std::array<double, 22> all{1};
    for (std::size_t i = 1; i < all.size(); ++i)
        all[i] = 10 * all[i - 1];
    return all;
}();

/// Takes from a whole `number` the `unit`s that it holds, and returns how many. Beyond 10^15, it
/// may be one more or fewer.
HWY_INLINE RealVector takeUnits(RealVector &number, double unit)
{
    const Reals d;
    const RealVector count =
        hn::Floor(hn::MulAdd(number, hn::Set(d, 1 / unit), hn::Set(d, 0.5 / unit)));
    number = hn::NegMulAdd(count, hn::Set(d, unit), number);
    return count;
}

/// Once scaled, the numbers that read back as `size` lie on a stretch that is from 2 to 23 long.
/// So the shortest is the nearest hundred if that is on it, else the nearest ten, else the nearest
/// whole number. The product is held without error as `high` plus `low`.
HWY_INLINE void shortestDigits(RealVector size, RealVector scale, std::int32_t *groups)
{
    const Reals d;
    RealVector high = hn::Mul(size, scale);
    const RealVector low = hn::MulSub(size, scale, high);
    const RealVector powerOfTwo = hn::And(size, hn::Set(d, HUGE_VAL));
    const RealVector reach = hn::Mul(powerOfTwo, hn::Mul(scale, hn::Set(d, 0x1p-53)));

    RealVector upper = takeUnits(high, 1e8);
    const RealVector hundreds = takeUnits(high, 100);
    const RealVector rest = hn::Add(high, low);
    RealVector chosen = hn::Round(rest);
    const auto preferIfInReach = [&](RealVector units, double unit) {
        const RealVector near = hn::Mul(hn::Round(units), hn::Set(d, unit));
        chosen = hn::IfThenElse(hn::Lt(hn::Abs(hn::Sub(near, rest)), reach), near, chosen);
    };
    preferIfInReach(hn::Div(rest, hn::Set(d, 10)), 10); // A tie between tens must stay one.
    preferIfInReach(hn::Mul(rest, hn::Set(d, 0.01)), 100);
    RealVector lower = hn::MulAdd(hundreds, hn::Set(d, 100), chosen);
    upper = hn::Add(upper, takeUnits(lower, 1e8));
    const RealVector top = takeUnits(upper, 1e8);

    const hn::Rebind<std::int32_t, Reals> di;
    hn::StoreInterleaved3(hn::DemoteTo(di, top), hn::DemoteTo(di, upper), hn::DemoteTo(di, lower),
                          di, groups);
}

/// Finds each value's digits, and how many of them are decimals: so many that there are 17 in all,
/// or 18 of which the first is 1. No decimals mark a value for which this would not be exact, or
/// that is written with an exponent.
HWY_INLINE void findDigits(const double *values, std::int32_t *groups, std::int64_t *decimals)
{
    const Reals d;
    const hn::RebindToSigned<Reals> di;
    RealVector size = hn::Abs(hn::LoadU(d, values));
    const auto ordinary =
        hn::Or(hn::Eq(size, hn::Zero(d)),
               hn::And(hn::Ge(size, hn::Set(d, 1e-4)), hn::Lt(size, hn::Set(d, 1e15))));
    size = hn::IfThenElseZero(ordinary, size);
    const auto exponent = hn::ShiftRight<52>(hn::BitCast(di, hn::Max(size, hn::Set(d, 1e-4))));
    // Beside 2^52, a whole number stands in a double's low bits, which spares two conversions.
    const RealVector offset = hn::Set(d, 0x1p52);
    const RealVector ofTwo =
        hn::Sub(hn::Or(hn::BitCast(d, exponent), offset), hn::Set(d, 0x1p52 + 1023));
    const RealVector ofTen = hn::Floor(hn::Mul(ofTwo, hn::Set(d, 0.30103)));
    const auto places = hn::BitCast(
        di, hn::IfThenElseZero(ordinary, hn::Xor(hn::Sub(hn::Set(d, 0x1p52 + 16), ofTen), offset)));
    hn::StoreU(places, di, decimals);
    shortestDigits(size, hn::GatherIndex(d, powersOfTen.data(), places), groups);
}

/// Spells each number below 10^8 as eight digits.
HWY_INLINE void spellGroups(std::span<const std::int32_t> groups, std::uint64_t *digits)
{
#if HWY_TARGET != HWY_SCALAR
    const hn::CappedTag<std::uint64_t, 8> d;
    const hn::Repartition<std::uint32_t, decltype(d)> d32;
    const hn::Repartition<std::uint16_t, decltype(d)> d16;
    for (std::size_t i = 0; i < groups.size(); i += hn::Lanes(d)) {
        const auto eight =
            hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint32_t, decltype(d)>(),
                                       reinterpret_cast<const std::uint32_t *>(&groups[i])));
        const auto first =
            hn::ShiftRight<45>(hn::MulEven(hn::BitCast(d32, eight), hn::Set(d32, 0xD1B71759)));
        const auto last = eight - hn::MulEven(hn::BitCast(d32, first), hn::Set(d32, 10'000));
        const auto fours = hn::BitCast(d16, first | hn::ShiftLeft<32>(last));
        const auto hundreds = hn::ShiftRight<3>(hn::MulHigh(fours, hn::Set(d16, 5243)));
        const auto rest = hn::BitCast(d32, fours - hundreds * hn::Set(d16, 100));
        const auto twos = hundreds | hn::BitCast(d16, hn::ShiftLeft<16>(rest));
        const auto tens = hn::MulHigh(twos, hn::Set(d16, 6554));
        const auto both = tens | hn::ShiftLeft<8>(twos - tens * hn::Set(d16, 10));
        hn::StoreU(hn::BitCast(d, both | hn::Set(d16, 0x3030)), d, digits + i);
    }
#else
    std::ranges::transform(groups, digits, [](std::uint32_t group) {
        return eightDigits(group) | 0x3030303030303030;
    });
#endif
}

/// Leaves out the zeros at both ends. It may touch 41 bytes.
HWY_INLINE char *putWithPoint(const char *digits, std::size_t decimals, char *out)
{
    const std::size_t point = allDigits - decimals;
    const Bits shown = (~bitsOf<32>(digits, '0') & lowestBits(allDigits)) | Bits(3) << (point - 1);
    const auto first = std::size_t(std::countr_zero(shown));
    std::memcpy(out, digits + first, 16);
    out += point - first;
    *out = '.';
    std::memcpy(out + 1, digits + point, allDigits);
    return out + 1 + (std::size_t(std::bit_width(shown)) - point);
}

HWY_INLINE char *formatRun(std::span<const double> values, const std::uint8_t *missing,
                           std::string_view *texts, char *out)
{
    std::array<std::int32_t, 3 * runLength> groups{};
    std::array<std::int64_t, runLength> decimals{};
    for (std::size_t i = 0; HWY_NATIVE_FMA && i < values.size(); i += hn::Lanes(Reals()))
        findDigits(&values[i], &groups[3 * i], &decimals[i]);
    std::array<std::uint64_t, 3 * (runLength + 1)> digits;
    spellGroups(groups, digits.data());

    for (std::size_t i = 0; i < values.size(); ++i) {
        char *const start = out;
        *out = '-';
        if (!missing[i] && decimals[i] != 0) [[likely]]
            out = putWithPoint(reinterpret_cast<const char *>(&digits[3 * i]),
                               std::size_t(decimals[i]), out + std::signbit(values[i]));
        else if (!missing[i])
            out = formatReal(values[i], out);
        texts[i] = {start, out};
    }
    return out;
}

} // namespace

void formatRealsKernel(const Column &values, Column &texts)
{
    std::ranges::copy(values.missing, texts.missing.begin());
    for (std::size_t first = 0; first < values.size(); first += runLength) {
        const std::span run(&values.reals[first], std::min(runLength, values.size() - first));
        char *const start = texts.arena.room(run.size() * longestValueText);
        const char *end = formatRun(run, &values.missing[first], &texts.texts[first], start);
        texts.arena.keep(std::size_t(end - start));
    }
}

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riffle {

HWY_EXPORT(formatRealsKernel);

void formatReals(const Column &values, Column &texts)
{
    HWY_DYNAMIC_DISPATCH(formatRealsKernel)(values, texts);
}

} // namespace riffle
#endif
