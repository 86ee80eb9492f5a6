#include "statistics/sums_simd.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "statistics/sums_simd.cpp"
#include <hwy/foreach_target.h>
// It must follow.
#include "core/byte_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace riffle::HWY_NAMESPACE {

constexpr std::size_t half = 8;
constexpr std::size_t stride = 2 * half;
using Reals = hn::CappedTag<double, half>;
using LaneSums = std::array<double, half>;

HWY_INLINE double total(const LaneSums &s)
{
    return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]));
}

Extent extentKernel(const double *values, std::size_t size)
{
    const Reals d;
    const std::size_t whole = size - size % stride;
    Extent extent{values[0], values[0], 0};
    if (whole > 0) {
        auto low = hn::Set(d, values[0]);
        auto high = low;
        LaneSums sums{};
        for (std::size_t lane = 0; lane < half; lane += hn::Lanes(d)) {
            auto first = hn::Zero(d);
            auto second = hn::Zero(d);
            for (std::size_t i = lane; i < whole; i += stride) {
                const auto a = hn::LoadU(d, values + i);
                const auto b = hn::LoadU(d, values + i + half);
                low = hn::Min(low, hn::Min(a, b));
                high = hn::Max(high, hn::Max(a, b));
                first = hn::Add(first, a);
                second = hn::Add(second, b);
            }
            hn::StoreU(hn::Add(first, second), d, sums.data() + lane);
        }
        extent = {hn::GetLane(hn::MinOfLanes(d, low)), hn::GetLane(hn::MaxOfLanes(d, high)),
                  total(sums)};
    }
    for (std::size_t i = whole; i < size; ++i) {
        extent.min = HWY_MIN(extent.min, values[i]);
        extent.max = HWY_MAX(extent.max, values[i]);
        extent.sum += values[i];
    }
    return extent;
}

Distances distancesKernel(double centre, const double *values, std::size_t size)
{
    const Reals d;
    const std::size_t whole = size - size % stride;
    const auto centres = hn::Set(d, centre);
    LaneSums sums{};
    LaneSums squares{};
    for (std::size_t lane = 0; lane < half && whole > 0; lane += hn::Lanes(d)) {
        auto firstSum = hn::Zero(d);
        auto secondSum = hn::Zero(d);
        auto firstSquares = hn::Zero(d);
        auto secondSquares = hn::Zero(d);
        for (std::size_t i = lane; i < whole; i += stride) {
            const auto a = hn::Sub(hn::LoadU(d, values + i), centres);
            const auto b = hn::Sub(hn::LoadU(d, values + i + half), centres);
            firstSum = hn::Add(firstSum, a);
            secondSum = hn::Add(secondSum, b);
            firstSquares = hn::Add(firstSquares, hn::Mul(a, a));
            secondSquares = hn::Add(secondSquares, hn::Mul(b, b));
        }
        hn::StoreU(hn::Add(firstSum, secondSum), d, sums.data() + lane);
        hn::StoreU(hn::Add(firstSquares, secondSquares), d, squares.data() + lane);
    }
    Distances distances{total(sums), total(squares)};
    for (std::size_t i = whole; i < size; ++i) {
        const double distance = values[i] - centre;
        distances.sum += distance;
        distances.squares += distance * distance;
    }
    return distances;
}

std::size_t countKernel(double wanted, const double *values, std::size_t size)
{
    const Reals d;
    const auto wanteds = hn::Set(d, wanted);
    std::size_t count = 0;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= size; i += hn::Lanes(d))
        count += hn::CountTrue(d, hn::Eq(hn::LoadU(d, values + i), wanteds));
    for (; i < size; ++i)
        count += values[i] == wanted;
    return count;
}

void convertKernel(const std::int64_t *integers, std::size_t size, double *reals)
{
    const Reals d;
    const hn::RebindToSigned<Reals> whole;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= size; i += hn::Lanes(d))
        hn::StoreU(hn::ConvertTo(d, hn::LoadU(whole, integers + i)), d, reals + i);
    for (; i < size; ++i)
        reals[i] = double(integers[i]);
}

std::size_t presentKernel(const void *cells, const std::uint8_t *missing, std::size_t count,
                          void *out)
{
    const hn::ScalableTag<std::uint64_t> d;
    const hn::Rebind<std::uint8_t, decltype(d)> flags;
    const hn::Rebind<std::uint32_t, decltype(d)> wideFlags;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
        const auto gaps =
            hn::PromoteTo(d, hn::PromoteTo(wideFlags, hn::LoadU(flags, missing + at)));
        const auto present = hn::And(hn::Eq(gaps, hn::Zero(d)), hn::FirstN(d, count - at));
        const auto words = hn::LoadU(d, static_cast<const std::uint64_t *>(cells) + at);
        kept += storeChosen(d, words, present, static_cast<std::uint64_t *>(out) + kept);
    }
    return kept;
}

} // namespace riffle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riffle {

HWY_EXPORT(extentKernel);
HWY_EXPORT(distancesKernel);
HWY_EXPORT(countKernel);
HWY_EXPORT(convertKernel);
HWY_EXPORT(presentKernel);

Extent extentOf(std::span<const double> values)
{
    return HWY_DYNAMIC_DISPATCH(extentKernel)(values.data(), values.size());
}

Distances distancesFrom(double centre, std::span<const double> values)
{
    return HWY_DYNAMIC_DISPATCH(distancesKernel)(centre, values.data(), values.size());
}

std::size_t countEqual(double wanted, std::span<const double> values)
{
    return HWY_DYNAMIC_DISPATCH(countKernel)(wanted, values.data(), values.size());
}

std::size_t copyPresent(const void *cells, std::span<const std::uint8_t> missing, void *out)
{
    return HWY_DYNAMIC_DISPATCH(presentKernel)(cells, missing.data(), missing.size(), out);
}

void convertToReals(std::span<const std::int64_t> integers, double *reals)
{
    HWY_DYNAMIC_DISPATCH(convertKernel)(integers.data(), integers.size(), reals);
}

} // namespace riffle
#endif
