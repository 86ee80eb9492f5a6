// Highway includes this file once for each instruction set, so its guard toggles.
#if defined(RIFFLE_LONG_NUMBERS) == defined(HWY_TARGET_TOGGLE)
#ifdef RIFFLE_LONG_NUMBERS
#undef RIFFLE_LONG_NUMBERS
#else
#define RIFFLE_LONG_NUMBERS
#endif

#include "formats/values/number_lanes.h"
#include "formats/values/plain_numbers.h"
#include "formats/values/powers_of_ten.h"

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR

/// Numbers too long for one word, taken apart.
struct LongNumbers
{
    static constexpr std::size_t tailWords = 4;

    alignas(64) std::array<std::uint64_t, groupRows> firstBytes;
    alignas(64) std::array<std::uint64_t, tailWords * groupRows> tails; ///< Cell after cell.
    /// Without sign, mark and exponent, at the end of 24 zeros. What is no such number leaves a
    /// byte that is no digit.
    alignas(64) std::array<std::array<std::uint64_t, groupRows>, 3> digits;
    alignas(64) std::array<std::uint64_t, groupRows> signs;  ///< All ones where negative.
    alignas(64) std::array<std::uint64_t, groupRows> powers; ///< Places in powersOfTen.
    alignas(64) std::array<double, groupRows> highPowers;
    alignas(64) std::array<double, groupRows> lowPowers;
};

using SignedBytes = hn::Repartition<std::int8_t, Words>;

/// For each byte of a word, its place from a text's end, where `words` more follow. The last is 1.
HWY_INLINE auto placesFromEnd(std::uint64_t words)
{
    return hn::BitCast(SignedBytes(), hn::Set(Words(), 0x0102030405060708 + 8 * words * everyByte));
}

/// All ones in the bytes of such a word that are among the text's last `count`.
HWY_INLINE WordVector amongLast(WordVector count, std::uint64_t words)
{
    const SignedBytes d;
    const auto lowest = hn::Iota(d, 0) & hn::Set(d, 8);
    const auto inEveryByte = hn::TableLookupBytes(hn::BitCast(d, count), lowest);
    return hn::BitCast(
        Words(), hn::VecFromMask(d, hn::Gt(inEveryByte, placesFromEnd(words) - hn::Set(d, 1))));
}

/// All ones where, with no sign to them, `values` exceed `most`.
HWY_INLINE WordVector exceeding(WordVector values, std::uint64_t most)
{
    return hn::VecFromMask(Words(), hn::Gt(values, hn::Set(Words(), most)));
}

/// Finds endings such as "e-07", and returns their values, or 0 for words that have none.
HWY_INLINE WordVector exponentsOf(WordVector lastBytes, hn::Mask<Words> &found)
{
    const Words d;
    const hn::Repartition<std::uint8_t, Words> d8;
    const hn::Repartition<std::uint16_t, Words> d16;
    // This leaves a 0, a 0 or 2 for the sign, and two digits.
    const auto ending = hn::BitCast(d8, hn::ShiftRight<32>(lastBytes) | hn::Set(d, 'e' - 'E'))
                        - hn::BitCast(d8, hn::Set(d, 'e' | '+' << 8 | '0' << 16 | '0' << 24));
    const auto excess = hn::SaturatedSub(ending, hn::BitCast(d8, hn::Set(d, 0x09090200)));
    found =
        hn::Eq(hn::BitCast(d, excess) | (hn::BitCast(d, ending) & hn::Set(d, 0x100)), hn::Zero(d));
    const auto negative =
        hn::VecFromMask(d, hn::TestBit(hn::BitCast(d, ending), hn::Set(d, 0x200)));
    const auto size =
        hn::ShiftRight<24>(hn::BitCast(d, hn::BitCast(d16, ending) * hn::Set(d16, 10 * 256 + 1)));
    return hn::IfThenElseZero(found, (size ^ negative) - negative);
}

/// Takes apart a vector of numbers from the `i`th, side by side and without a branch.
template<bool Real>
HWY_INLINE void alignDigits(const Group &group, char decimalMark, LongNumbers &numbers,
                            std::size_t i)
{
    const Words d;
    const hn::Repartition<std::uint8_t, Words> d8;
    const auto all = [&](std::uint64_t value) { return hn::Set(d, value); };
    const auto zero = hn::Zero(d);
    const auto zeros = all('0' * everyByte);
    const auto first = hn::Load(d, &numbers.firstBytes[i]);
    const auto negative = hn::Eq(first & all(0xff), all('-'));
    const auto front = hn::IfThenElse(negative, hn::ShiftRight<8>(first), first) ^ zeros;
    auto faults = hn::VecFromMask(d, hn::Eq(front & all(0xf0ff), zero)); // A digit after a zero.
    auto length = hn::Load(d, &group.lengths[i]) + hn::VecFromMask(d, negative);
    hn::Store(hn::VecFromMask(d, negative), d, &numbers.signs[i]);

    WordVector before, high, middle, low; // NOLINT(readability-isolate-declaration)
    hn::LoadInterleaved4(d, &numbers.tails[LongNumbers::tailWords * i], before, high, middle, low);
    auto exponent = zero;
    if constexpr (Real) {
        hn::Mask<Words> found;
        exponent = exponentsOf(low, found);
        const auto cut = [&](WordVector earlier, WordVector word) {
            return hn::IfThenElse(found, hn::ShiftLeft<32>(word) | hn::ShiftRight<32>(earlier),
                                  word);
        };
        low = cut(middle, low);
        middle = cut(high, middle);
        high = cut(before, high);
        length = length - hn::IfThenElseZero(found, all(4));
    }
    high = (high ^ zeros) & amongLast(length, 2);
    middle = (middle ^ zeros) & amongLast(length, 1);
    low = (low ^ zeros) & amongLast(length, 0);

    auto mark = zero; // Its place from the end. Of two marks, one stays among the digits.
    if constexpr (Real) {
        const auto placeIn = [&](WordVector word, std::uint64_t words) {
            return hn::IfThenElseZero(hn::Eq(hn::BitCast(d8, word), hn::Set(d8, decimalMark ^ '0')),
                                      hn::BitCast(d8, placesFromEnd(words)));
        };
        mark = hn::SumsOf8(placeIn(high, 2) | placeIn(middle, 1) | placeIn(low, 0));
        const auto unmarked = hn::Eq(mark, zero);
        const auto fraction = hn::IfThenZeroElse(unmarked, mark - all(1));
        const auto staying = hn::IfThenElse(unmarked, length, fraction);
        const auto closed = [&](WordVector earlier, WordVector word, std::uint64_t words) {
            const auto stays = amongLast(staying, words);
            return (word & stays)
                   | hn::AndNot(stays, hn::ShiftLeft<8>(word) | hn::ShiftRight<56>(earlier));
        };
        low = closed(middle, low, 0);
        middle = closed(high, middle, 1);
        high = closed(zero, high, 2);

        const auto power = all(largestPowerOfTen) + exponent - fraction;
        faults = faults | exceeding(power, 2 * largestPowerOfTen)
                 | hn::VecFromMask(d, hn::AndNot(unmarked, hn::Eq(length, all(1))));
        hn::Store(hn::AndNot(faults, power), d, &numbers.powers[i]);
    }
    // Sixteen whole digits may be an integer that only the general parser can judge.
    faults = faults | exceeding(length - all(1), 23) | exceeding(length - mark, 15);
    hn::Store(high | faults, d, &numbers.digits[0][i]);
    hn::Store(middle, d, &numbers.digits[1][i]);
    hn::Store(low, d, &numbers.digits[2][i]);
}

template<bool Real>
HWY_INLINE void takeApart(const Group &group, std::size_t count, char decimalMark,
                          LongNumbers &numbers)
{
    constexpr std::size_t tailBytes = 8 * LongNumbers::tailWords;
    const std::size_t lanes = hn::Lanes(Words());
    const std::size_t filled = (count + lanes - 1) / lanes * lanes;
    for (std::size_t i = 0; i < filled; ++i) {
        numbers.firstBytes[i] = wordAt(group.ends[i] - group.lengths[i]);
        std::memcpy(&numbers.tails[LongNumbers::tailWords * i], group.ends[i] - tailBytes,
                    tailBytes);
    }
    for (std::size_t i = 0; i < filled; i += lanes)
        alignDigits<Real>(group, decimalMark, numbers, i);
    for (std::size_t i = 0; Real && i < filled; ++i) {
        numbers.highPowers[i] = powersOfTen.high[numbers.powers[i]];
        numbers.lowPowers[i] = powersOfTen.low[numbers.powers[i]];
    }
}

using RealVector = hn::Vec<hn::RebindToFloat<Words>>;

/// What rounding took from `product`, the product of a and b. Dekker's method gives the same bits.
HWY_INLINE RealVector productError(RealVector a, RealVector b, RealVector product)
{
    if (HWY_NATIVE_FMA)
        return hn::MulSub(a, b, product);
    const auto upperHalf = [](RealVector x) {
        const auto spread = x * hn::Set(hn::RebindToFloat<Words>(), 0x1p27 + 1);
        return spread - (spread - x);
    };
    const auto a1 = upperHalf(a);
    const auto b1 = upperHalf(b);
    const auto a2 = a - a1;
    const auto b2 = b - b1;
    return ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2;
}

/// (upper * 10^8 + lower) * power, computed in pairs of doubles to more than 90 bits. That
/// settles the rounding unless the result is all but halfway between two doubles, a fault.
HWY_INLINE RealVector nearestDouble(WordVector upper, WordVector lower, RealVector powerHigh,
                                    RealVector powerLow, WordVector &faults)
{
    const hn::RebindToFloat<Words> df;
    const auto hundredMillion = hn::Set(df, 1e8);
    const auto scaled = asDoubles(upper) * hundredMillion;
    const auto rest = productError(asDoubles(upper), hundredMillion, scaled) + asDoubles(lower);
    const auto high = scaled + rest;
    const auto low = rest - (high - scaled);

    const auto product = high * powerHigh;
    const auto correction =
        productError(high, powerHigh, product) + (high * powerLow + low * powerHigh);
    const auto doubt = product * hn::Set(df, 0x1p-90);
    const auto above = product + (correction + doubt);
    const auto below = product + (correction - doubt);
    faults = faults | (hn::BitCast(Words(), above) ^ hn::BitCast(Words(), below));
    return above;
}

/// Converts cells of up to 23 digits, or 15 for integers.
template<typename Value>
bool convertLong(const Group &group, std::size_t count, char decimalMark, Value *values,
                 std::uint8_t *flags)
{
    constexpr bool real = std::is_same_v<Value, double>;
    const Words d;
    const hn::Repartition<std::uint8_t, Words> d8;
    const hn::Repartition<std::uint32_t, Words> d32;
    const hn::Rebind<Value, Words> dv;
    const auto appended = [&](WordVector first, WordVector second) {
        return hn::MulEven(hn::BitCast(d32, first), hn::Set(d32, 100'000'000)) + second;
    };
    LongNumbers numbers;
    takeApart<real>(group, count, decimalMark, numbers);

    auto seen = hn::Zero(d);
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto high = hn::Load(d, &numbers.digits[0][i]);
        const auto middle = hn::Load(d, &numbers.digits[1][i]);
        const auto low = hn::Load(d, &numbers.digits[2][i]);
        const auto sign = hn::Load(d, &numbers.signs[i]);
        const auto largest =
            hn::Max(hn::BitCast(d8, high), hn::Max(hn::BitCast(d8, middle), hn::BitCast(d8, low)));
        auto faults = hn::BitCast(d, hn::SaturatedSub(largest, hn::Set(d8, 9)));
        const auto upper = appended(valueOfDigits(high), valueOfDigits(middle));
        if constexpr (real) {
            const auto magnitude =
                nearestDouble(upper, valueOfDigits(low), hn::Load(dv, &numbers.highPowers[i]),
                              hn::Load(dv, &numbers.lowPowers[i]), faults);
            hn::StoreU(hn::BitCast(dv, hn::BitCast(d, magnitude) | hn::ShiftLeft<63>(sign)), dv,
                       values + i);
        } else {
            hn::StoreU(hn::BitCast(dv, (appended(upper, valueOfDigits(low)) ^ sign) - sign), dv,
                       values + i);
        }
        const auto flag = hn::IfThenZeroElse(hn::Eq(faults, hn::Zero(d)), hn::Set(d, declinedCell));
        const hn::Rebind<std::uint8_t, Words> flagBytes;
        hn::StoreU(hn::TruncateTo(flagBytes, flag), flagBytes, flags + i);
        seen = seen | flag;
    }
    return !hn::AllTrue(d, hn::Eq(seen, hn::Zero(d)));
}

#endif

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
