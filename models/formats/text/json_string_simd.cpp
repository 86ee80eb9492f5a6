#include "formats/text/json_string.h"

#include <algorithm>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/text/json_string_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE char *putJsonCharacter(char c, char *out)
{
    if (c != '"' && c != '\\' && std::uint8_t(c) >= ' ') {
        *out++ = c;
        return out;
    }
    constexpr std::string_view special = "\"\\\n\r\t";
    *out++ = '\\';
    if (const std::size_t found = special.find(c); found != std::string_view::npos) {
        *out++ = "\"\\nrt"[found];
        return out;
    }
    out = std::copy_n("u00", 3, out);
    *out++ = char('0' + (c >> 4));
    *out++ = "0123456789abcdef"[c & 15];
    return out;
}

char *putJsonQuoted(const char *at, const char *end, char *out)
{
    const hn::CappedTag<std::uint8_t, 16> tag;
    const auto lanes = std::ptrdiff_t(hn::Lanes(tag));
    *out++ = '"';
    while (end - at >= lanes) {
        const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t *>(at));
        hn::StoreU(bytes, tag, reinterpret_cast<std::uint8_t *>(out));
        const auto special =
            hn::Or(hn::Lt(bytes, hn::Set(tag, ' ')),
                   hn::Or(hn::Eq(bytes, hn::Set(tag, '"')), hn::Eq(bytes, hn::Set(tag, '\\'))));
        const std::intptr_t first = hn::FindFirstTrue(tag, special);
        if (first < 0) {
            at += lanes;
            out += lanes;
        } else {
            out = putJsonCharacter(at[first], out + first);
            at += first + 1;
        }
    }
    for (; at < end; ++at)
        out = putJsonCharacter(*at, out);
    *out++ = '"';
    return out;
}

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riffle {

HWY_EXPORT(putJsonQuoted);

char *putJsonString(std::string_view text, char *out)
{
    return HWY_DYNAMIC_DISPATCH(putJsonQuoted)(text.data(), text.data() + text.size(), out);
}

} // namespace riffle
#endif
