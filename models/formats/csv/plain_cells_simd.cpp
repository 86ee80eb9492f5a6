#include "formats/csv/plain_cells.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/csv/plain_cells_simd.cpp"
#include <hwy/foreach_target.h>
// It must follow.
#include "core/byte_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace riffle::csv::HWY_NAMESPACE {

using namespace riffle::HWY_NAMESPACE;

/// Delimiters, question marks, and all that comes before "(": quotes, comment marks, blanks and
/// line ends.
template<typename Lanes>
HWY_INLINE Bits doubtfulBytes(Lanes d, hn::Vec<Lanes> bytes, std::array<char, 5> delimiters)
{
    const auto equal = [&](char c) { return hn::Eq(bytes, hn::Set(d, std::uint8_t(c))); };
    auto marks = hn::Or(equal('?'), hn::Eq(hn::SaturatedSub(bytes, hn::Set(d, '\'')), hn::Zero(d)));
#pragma GCC unroll 5
    for (const char delimiter : delimiters)
        marks = hn::Or(marks, equal(delimiter));
    return bitsOfMask(d, marks);
}

/// Copies short cells, and with `Careful` stops at the first that may need quotes.
template<bool Careful>
HWY_INLINE std::size_t copyCells(std::span<const SpelledColumn> columns, std::size_t row,
                                 std::array<char, 5> delimiters, char *&end)
{
    const ByteLanes<longestPlainCell> d;
    char *out = end;
    std::size_t count = 0;
    for (; count < columns.size() && columns[count].texts; ++count) {
        const std::string_view text = columns[count].texts[row];
        if (const ByteLanes<16> half; !Careful && text.size() - 1 < hn::Lanes(half)) [[likely]] {
            hn::StoreU(loadUpTo(half, text.data(), text.size()), half,
                       reinterpret_cast<std::uint8_t *>(out));
            out[text.size()] = delimiters[0];
            out += text.size() + 1;
            continue;
        }
        const auto bytes = loadUpTo(d, text.data(), text.size());
        Bits odd = 0;
        if constexpr (Careful) {
            const Bits all = lowestBits(text.size());
            const Bits innerSpaces =
                bitsOfMask(d, hn::Eq(bytes, hn::Set(d, ' '))) & all >> 1 & ~Bits(1);
            odd = doubtfulBytes(d, bytes, delimiters) & ~(delimiters[0] == ' ' ? 0 : innerSpaces)
                  & all;
        }
        if (odd != 0 || text.size() >= hn::Lanes(d))
            break;
        if (const std::uint8_t *missing = columns[count].missing;
            missing ? text.empty() > missing[row] : text.empty())
            break;
        hn::StoreU(bytes, d, reinterpret_cast<std::uint8_t *>(out));
        out[text.size()] = delimiters[0];
        out += text.size() + 1;
    }
    end = out;
    return count;
}

std::size_t plainCellsKernel(std::span<const SpelledColumn> columns, std::size_t row,
                             std::array<char, 5> delimiters, char *&end)
{
    return copyCells<true>(columns, row, delimiters, end);
}

bool plainRowsKernel(std::span<const SpelledColumn> columns, std::size_t firstRow,
                     std::span<char *> ends, std::array<char, 5> delimiters, char *const start)
{
    char *out = start;
    for (std::size_t row = 0; row < ends.size(); ++row) {
        if (copyCells<false>(columns, firstRow + row, delimiters, out) < columns.size())
            return false;
        ends[row] = out;
    }
    const ByteLanes<> d;
    std::size_t doubtful = 0;
    for (const char *at = start; at < out; at += hn::Lanes(d)) {
        const auto bytes = hn::LoadU(d, reinterpret_cast<const std::uint8_t *>(at));
        doubtful += std::size_t(
            std::popcount(doubtfulBytes(d, bytes, delimiters) & lowestBits(std::size_t(out - at))));
    }
    return doubtful == ends.size() * columns.size();
}

bool specialKernel(std::string_view text, std::array<char, 5> delimiters)
{
    const ByteLanes<> d;
    for (std::size_t at = 0; at < text.size(); at += hn::Lanes(d)) {
        const auto bytes = loadUpTo(d, text.data() + at, text.size() - at);
        const auto equal = [&](char c) { return hn::Eq(bytes, hn::Set(d, std::uint8_t(c))); };
        auto marks = hn::Or(equal('"'), hn::Or(equal('\n'), equal('\r')));
#pragma GCC unroll 5
        for (const char delimiter : delimiters)
            marks = hn::Or(marks, equal(delimiter));
        if ((bitsOfMask(d, marks) & lowestBits(text.size() - at)) != 0)
            return true;
    }
    return false;
}

} // namespace riffle::csv::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riffle::csv {

HWY_EXPORT(plainCellsKernel);
HWY_EXPORT(plainRowsKernel);
HWY_EXPORT(specialKernel);

bool holdsSpecial(std::string_view text, std::array<char, 5> delimiters)
{
    return HWY_DYNAMIC_DISPATCH(specialKernel)(text, delimiters);
}

bool putPlainRows(std::span<const SpelledColumn> columns, std::size_t firstRow,
                  std::span<char *> ends, std::array<char, 5> delimiters, char *out)
{
    return HWY_DYNAMIC_DISPATCH(plainRowsKernel)(columns, firstRow, ends, delimiters, out);
}

std::size_t putPlainCells(std::span<const SpelledColumn> columns, std::size_t row,
                          std::array<char, 5> delimiters, char *&out)
{
    return HWY_DYNAMIC_DISPATCH(plainCellsKernel)(columns, row, delimiters, out);
}

} // namespace riffle::csv
#endif
