#include "formats/values/plain_numbers.h"
#include "formats/values/powers_of_ten.h"
#include "formats/values/words.h"

#include <array>
#include <bit>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/values/plain_numbers_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {
namespace {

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

std::uint64_t wordAt(const char *bytes)
{
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

std::string_view bareCell(std::string_view cell, char quote)
{
    cell = trimmed(cell);
    if (cell.size() > 1 && cell.front() == quote && cell.back() == quote)
        return {cell.data() + 1, cell.size() - 2};
    return cell;
}

template<bool Dressed>
void gather(const CellRun cells, std::size_t first, std::size_t count, Group &group)
{
    for (std::size_t i = 0; i < count; ++i) {
        std::string_view cell = cells.raw(first + i);
        if constexpr (Dressed)
            cell = bareCell(cell, cells.style.quote);
        const char *end = cell.data() + cell.size();
        group.lastBytes[i] = wordAt(end - 8);
        group.lengths[i] = cell.size();
        group.ends[i] = end;
    }
    for (std::size_t i = count; i % hn::Lanes(Words()) != 0; ++i) {
        group.lastBytes[i] = group.lastBytes[0];
        group.lengths[i] = group.lengths[0];
        group.ends[i] = group.ends[0];
    }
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

/// Converts the cells of up to eight bytes, side by side and without a branch.
template<typename Value>
bool convertShort(const Group &group, std::size_t count, char decimalMark, Value *values,
                  std::uint8_t *flags)
{
    const Words d;
    const hn::Repartition<std::uint8_t, Words> d8;
    const hn::RebindToSigned<Words> di;
    const auto all = [&](std::uint64_t value) { return hn::Set(d, value); };
    const auto where = [&](auto mask) { return hn::VecFromMask(d, mask); };
    const auto zero = hn::Zero(d);
    auto seen = zero;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto word = hn::Load(d, &group.lastBytes[i]);
        const auto length = hn::Load(d, &group.lengths[i]);
        const auto empty = hn::Eq(length, zero);
        const auto before = hn::ShiftLeft<3>(zero - length) & all(63);
        const auto negative = hn::Eq((word >> before) & all(0xff), all('-'));
        const auto signless = (before + hn::IfThenElseZero(negative, all(8))) & all(63);
        const auto front = (word ^ all('0' * everyByte)) >> signless;
        auto digits = front << signless;

        // Too long, a sign alone, or a zero with a digit after it.
        auto faults =
            hn::ShiftRight<3>(length - all(1)) | where(hn::And(negative, hn::Eq(length, all(1))));
        const auto oneByte = where(hn::Eq(signless, all(56)));
        faults = faults | hn::AndNot(oneByte, where(hn::Eq(front & all(0xf0ff), zero)));

        auto unit = all(1);
        if constexpr (std::is_same_v<Value, double>) {
            const auto isMark = hn::Eq(hn::BitCast(d8, digits), hn::Set(d8, decimalMark ^ '0'));
            const auto markByte = hn::BitCast(d, hn::VecFromMask(d8, isMark));
            const auto mark = markByte & all(everyByte);
            const auto unmarked = hn::Eq(mark, zero);
            const auto whole = hn::IfThenZeroElse(unmarked, mark - all(1));
            faults = faults | (mark & whole) | (mark & oneByte);
            digits = hn::ShiftLeft<8>(digits & whole) | hn::AndNot(whole | markByte, digits);
            // Read as digits, a 1 in the mark's place is the power of ten to divide by.
            unit = hn::IfThenElse(unmarked, unit, valueOfDigits(mark));
        }
        faults = faults | hn::BitCast(d, hn::SaturatedSub(hn::BitCast(d8, digits), hn::Set(d8, 9)));

        const auto magnitude = valueOfDigits(digits);
        if constexpr (std::is_same_v<Value, double>) {
            const hn::RebindToFloat<Words> df;
            const auto sign = hn::ShiftLeft<63>(where(negative));
            const auto value = hn::BitCast(d, asDoubles(magnitude) / asDoubles(unit)) | sign;
            const auto missing =
                hn::BitCast(d, hn::Set(df, std::numeric_limits<double>::quiet_NaN()));
            hn::StoreU(hn::BitCast(df, hn::IfThenElse(empty, missing, value)), df, values + i);
        } else {
            const auto value = (magnitude ^ where(negative)) - where(negative);
            hn::StoreU(hn::BitCast(di, hn::IfThenZeroElse(empty, value)), di, values + i);
        }
        const auto flag = hn::IfThenElse(
            empty, all(1), hn::IfThenZeroElse(hn::Eq(faults, zero), all(declinedCell)));
        const hn::Rebind<std::uint8_t, Words> flagBytes;
        hn::StoreU(hn::TruncateTo(flagBytes, flag), flagBytes, flags + i);
        seen = seen | flag;
    }
    return !hn::AllTrue(d, hn::Eq(seen & all(declinedCell), zero));
}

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

template<typename Value>
bool convertAll(const CellRun &cells, char decimalMark, Value *values, std::uint8_t *flags)
{
    constexpr std::ptrdiff_t fewDeclined = 6;
    Group group;
    bool anyDeclined = false;
    bool dressed = cells.style.padded;
    bool areLong = false;
    for (std::size_t first = 0; first < cells.rows; first += groupRows) {
        const std::size_t count = std::min(groupRows, cells.rows - first);
        dressed =
            dressed
            || bareCell(cells.raw(first), cells.style.quote).size() != cells.raw(first).size();
        dressed ? gather<true>(cells, first, count, group)
                : gather<false>(cells, first, count, group);
        if (!areLong) {
            if (!convertShort(group, count, decimalMark, values + first, flags + first))
                continue;
            std::ptrdiff_t longCells = 0;
            for (std::size_t i = 0; i < count; ++i)
                longCells += group.lengths[i] > 8;
            areLong = longCells > std::min<std::ptrdiff_t>(fewDeclined, count / 4);
        }
        anyDeclined |=
            !areLong || convertLong(group, count, decimalMark, values + first, flags + first);
    }
    return anyDeclined;
}

#else

/// Without vectors, every cell goes to the general parser.
template<typename Value>
bool convertAll(const CellRun &cells, char, Value *, std::uint8_t *flags)
{
    std::fill_n(flags, cells.rows, declinedCell);
    return true;
}

#endif

} // namespace

bool convertNumbers(const CellRun &cells, char decimalMark, std::int64_t *integers, double *reals,
                    std::uint8_t *flags)
{
    return reals ? convertAll(cells, decimalMark, reals, flags)
                 : convertAll(cells, decimalMark, integers, flags);
}

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riffle {

HWY_EXPORT(convertNumbers);

bool parsePlainNumbers(const CellRun &cells, char decimalMark, std::int64_t *integers,
                       double *reals, std::uint8_t *flags)
{
    return HWY_DYNAMIC_DISPATCH(convertNumbers)(cells, decimalMark, integers, reals, flags);
}

} // namespace riffle
#endif
