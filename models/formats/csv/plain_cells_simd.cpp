#include "formats/csv/plain_cells.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/csv/plain_cells_simd.cpp"
#include <hwy/foreach_target.h>
// It must follow.
#include "formats/text/byte_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace riffle::csv::HWY_NAMESPACE {

using namespace riffle::HWY_NAMESPACE;

std::size_t plainCellsKernel(std::span<const SpelledColumn> columns, std::size_t row,
                             std::array<char, 5> delimiters, char *&end)
{
    const ByteLanes<longestPlainCell> d;
    char *out = end;
    std::size_t count = 0;
    for (; count < columns.size() && columns[count].texts; ++count) {
        const std::string_view text = columns[count].texts[row];
        const auto bytes = loadUpTo(d, text.data(), text.size());
        const auto equal = [&](char c) { return hn::Eq(bytes, hn::Set(d, std::uint8_t(c))); };
        auto marks = equal('?');
#pragma GCC unroll 5
        for (const char delimiter : delimiters)
            marks = hn::Or(marks, equal(delimiter));
        // Quotes, comment marks, blanks and line ends all come before "(".
        const auto low = hn::Eq(hn::SaturatedSub(bytes, hn::Set(d, '\'')), hn::Zero(d));
        const Bits all = lowestBits(text.size());
        const Bits innerSpaces = bitsOfMask(d, equal(' ')) & all >> 1 & ~Bits(1);
        const Bits odd = (bitsOfMask(d, marks) | (bitsOfMask(d, low) & ~innerSpaces)) & all;
        const std::uint8_t *const missing = columns[count].missing;
        const bool mayBeEmpty = missing && missing[row] != 0;
        if ((odd | Bits(text.size() >= hn::Lanes(d)) | Bits(text.empty() > mayBeEmpty)) != 0)
            break;
        hn::StoreU(bytes, d, reinterpret_cast<std::uint8_t *>(out));
        out[text.size()] = delimiters[0];
        out += text.size() + 1;
    }
    end = out;
    return count;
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
HWY_EXPORT(specialKernel);

bool holdsSpecial(std::string_view text, std::array<char, 5> delimiters)
{
    return HWY_DYNAMIC_DISPATCH(specialKernel)(text, delimiters);
}

std::size_t putPlainCells(std::span<const SpelledColumn> columns, std::size_t row,
                          std::array<char, 5> delimiters, char *&out)
{
    return HWY_DYNAMIC_DISPATCH(plainCellsKernel)(columns, row, delimiters, out);
}

} // namespace riffle::csv
#endif
