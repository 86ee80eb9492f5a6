#include <algorithm>
#include <string_view>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/text/count_byte_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {

std::size_t countEqual(std::string_view text, char byte)
{
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::ScalableTag<std::uint8_t> d;
    const auto *bytes = reinterpret_cast<const std::uint8_t *>(text.data());
    const auto wanted = hn::Set(d, std::uint8_t(byte));
    std::size_t count = 0;
    std::size_t at = 0;
    for (; at + hn::Lanes(d) <= text.size(); at += hn::Lanes(d))
        count += hn::CountTrue(d, hn::Eq(hn::LoadU(d, bytes + at), wanted));
    return count + std::size_t(std::count(text.begin() + at, text.end(), byte));
}

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riffle {

HWY_EXPORT(countEqual);

std::size_t countByte(std::string_view text, char byte)
{
    return HWY_DYNAMIC_DISPATCH(countEqual)(text, byte);
}

} // namespace riffle
#endif
