#include "checks/scan/dot_simd.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "checks/scan/dot_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

double dotKernel(const float *a, const float *b, std::size_t size)
{
    constexpr std::size_t half = dotStride / 2;
    const hn::CappedTag<float, half> d;
    std::array<float, half> sums{};
    for (std::size_t lane = 0; lane < half; lane += hn::Lanes(d)) {
        auto first = hn::Zero(d);
        auto second = hn::Zero(d);
        for (std::size_t i = lane; i < size; i += dotStride) {
            first = hn::Add(first, hn::Mul(hn::LoadU(d, a + i), hn::LoadU(d, b + i)));
            second =
                hn::Add(second, hn::Mul(hn::LoadU(d, a + i + half), hn::LoadU(d, b + i + half)));
        }
        hn::StoreU(hn::Add(first, second), d, sums.data() + lane);
    }
    double sum = 0;
    for (std::size_t i = 0; i < half; i += 4)
        sum += (sums[i] + sums[i + 1]) + (sums[i + 2] + sums[i + 3]);
    return sum;
}

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riffle {

HWY_EXPORT(dotKernel);

double dotProduct(const float *a, const float *b, std::size_t size)
{
    return HWY_DYNAMIC_DISPATCH(dotKernel)(a, b, size);
}

} // namespace riffle
#endif
