#include "core/integer_text.h"
#include "core/real_texts.h"
#include "core/value_text.h"

#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/real_texts_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Reals = hn::CappedTag<double, 8>;
using RealVector = hn::Vec<Reals>;

constexpr std::size_t runLength = 64;
/// A number is written out as three groups of eight digits.
constexpr int allDigits = 24;

/// Where no exponent is written, and every step of shortestDigits() is exact, as it is for zero.
HWY_INLINE bool isOrdinary(double size)
{
    return size >= 1e-4 && size < 1e15;
}

/// How many decimals give an ordinary number 17 digits, or 18 of which the first is 1.
HWY_INLINE int decimalsFor(double size)
{
    const int exponent = std::max(int(std::bit_cast<std::uint64_t>(size) >> 52) - 1023, -14);
    return 16 - (exponent * 1233 >> 12);
}

/// Takes from `number` about as many `unit`s as it holds, and returns how many.
HWY_INLINE RealVector takeUnits(RealVector &number, double unit)
{
    const RealVector count = hn::Floor(hn::Div(number, hn::Set(Reals(), unit)));
    number = hn::NegMulAdd(count, hn::Set(Reals(), unit), number);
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
    for (const double unit : {10.0, 100.0}) {
        const RealVector near =
            hn::Mul(hn::Round(hn::Div(rest, hn::Set(d, unit))), hn::Set(d, unit));
        chosen = hn::IfThenElse(hn::Lt(hn::Abs(hn::Sub(near, rest)), reach), near, chosen);
    }
    RealVector lower = hn::MulAdd(hundreds, hn::Set(d, 100), chosen);
    upper = hn::Add(upper, takeUnits(lower, 1e8));
    const RealVector top = takeUnits(upper, 1e8);

    const hn::Rebind<std::int32_t, Reals> di;
    hn::StoreInterleaved3(hn::DemoteTo(di, top), hn::DemoteTo(di, upper), hn::DemoteTo(di, lower),
                          di, groups);
}

/// Leaves out the zeros at both ends. It may touch 41 bytes.
HWY_INLINE char *putWithPoint(const std::uint64_t *groups, int decimals, char *out)
{
    constexpr std::uint64_t zeros = 0x3030303030303030;
    const auto lastZeros = [&](int group) { return std::countl_zero(groups[group] ^ zeros) / 8; };
    const int ofTwoGroups = lastZeros(2) + (lastZeros(2) / 8) * lastZeros(1);
    const int fraction = std::max(decimals - ofTwoGroups - (ofTwoGroups / 16) * lastZeros(0), 1);
    const auto *digits = reinterpret_cast<const char *>(groups);
    const int whole = std::max(17 + (digits[allDigits - 18] != '0') - decimals, 1);
    std::memcpy(out, digits + allDigits - decimals - whole, 16);
    out[whole] = '.';
    std::memcpy(out + whole + 1, digits + allDigits - decimals, allDigits);
    return out + whole + 1 + fraction;
}

HWY_INLINE char *formatRun(std::span<const double> values, const std::uint8_t *missing,
                           std::string_view *texts, char *out)
{
    static constexpr auto powers = [] {
        std::array<double, 22> all{1};
        for (std::size_t i = 1; i < all.size(); ++i)
            all[i] = 10 * all[i - 1];
        return all;
    }();
    std::array<double, runLength> sizes{};
    std::array<double, runLength> scales{};
    for (std::size_t i = 0; i < values.size(); ++i) {
        sizes[i] = isOrdinary(std::abs(values[i])) ? std::abs(values[i]) : 0;
        scales[i] = powers[decimalsFor(sizes[i])];
    }
    std::array<std::int32_t, 3 * runLength> groups;
    for (std::size_t i = 0; i < runLength; i += hn::Lanes(Reals()))
        shortestDigits(hn::LoadU(Reals(), &sizes[i]), hn::LoadU(Reals(), &scales[i]),
                       &groups[3 * i]);
    std::array<std::uint64_t, 3 * (runLength + 1)> digits;
    for (std::size_t i = 0; i < groups.size(); ++i)
        digits[i] = eightDigits(std::uint32_t(groups[i])) | 0x3030303030303030;

    for (std::size_t i = 0; i < values.size(); ++i) {
        char *const start = out;
        *out = '-';
        if (!missing[i] && HWY_NATIVE_FMA && std::abs(values[i]) == sizes[i])
            out =
                putWithPoint(&digits[3 * i], decimalsFor(sizes[i]), out + std::signbit(values[i]));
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
