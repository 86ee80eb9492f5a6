#include "modules/parquet/hybrid_runs.h"

#include <array>

namespace riffle::pq {

namespace {

void appendRunHeader(std::size_t count, bool packed, Bytes &out)
{
    std::size_t header = count << 1U | packed;
    for (; header >= 0x80; header >>= 7U)
        out.append(char(header | 0x80U));
    out.append(char(header));
}

/// Writes sixteen bytes, of which `width` count.
void packEight(const std::uint16_t *numbers, unsigned width, char *out)
{
    const auto four = [width](const std::uint16_t *from) {
        return std::uint64_t(from[0]) | std::uint64_t(from[1]) << width
               | std::uint64_t(from[2]) << 2 * width | std::uint64_t(from[3]) << 3 * width;
    };
    const __uint128_t bits = four(numbers) | __uint128_t(four(numbers + 4)) << 4 * width;
    std::memcpy(out, &bits, sizeof bits);
}

} // namespace

void appendRepeated(std::uint16_t number, std::size_t count, int width, Bytes &out)
{
    if (count == 0)
        return;
    appendRunHeader(count, false, out);
    out.append({reinterpret_cast<const char *>(&number), std::size_t(width + 7) / 8});
}

void appendBits(std::span<const std::uint16_t> numbers, int width, Bytes &out)
{
    char *next = out.extend((numbers.size() + 7) / 8 * width);
    for (; numbers.size() >= 8; numbers = numbers.subspan(8), next += width)
        packEight(numbers.data(), width, next);
    std::array<std::uint16_t, 8> last{};
    std::ranges::copy(numbers, last.begin());
    packEight(last.data(), width, next);
}

void appendLastRun(std::span<const std::uint16_t> numbers, int width, Bytes &out)
{
    if (numbers.empty())
        return;
    if (std::ranges::equal(numbers.subspan(1), numbers.first(numbers.size() - 1)))
        return appendRepeated(numbers.front(), numbers.size(), width, out);
    appendRunHeader((numbers.size() + 7) / 8, true, out);
    appendBits(numbers, width, out);
}

} // namespace riffle::pq
