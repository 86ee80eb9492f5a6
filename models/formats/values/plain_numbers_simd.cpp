#include "formats/values/plain_numbers.h"
#include "formats/values/words.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/values/plain_numbers_simd.cpp"
#include <hwy/foreach_target.h>
// It must follow.
#include "formats/values/long_numbers.h"

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {
namespace {

HWY_INLINE std::string_view bareCell(std::string_view cell, char quote)
{
    const auto isQuoted = [&] {
        return cell.size() > 1 && cell.front() == quote && cell.back() == quote;
    };
    if (!isQuoted()) {
        cell = trimmed(cell);
        if (!isQuoted())
            return cell;
    }
    return {cell.data() + 1, cell.size() - 2};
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
