#include "core/value_text.h"

#include <fmt/compile.h>

#include <chrono>
#include <cmath>

namespace riffle {

namespace {

char *formatDate(std::int64_t days, char *out)
{
    using namespace std::chrono;
    const year_month_day date{sys_days(std::chrono::days(days))};
    return fmt::format_to(out, FMT_COMPILE("{:04}-{:02}-{:02}"), int(date.year()),
                          unsigned(date.month()), unsigned(date.day()));
}

char *formatDateTime(std::int64_t microseconds, char *out)
{
    std::int64_t days = microseconds / microsecondsPerDay;
    std::int64_t ofDay = microseconds % microsecondsPerDay;
    if (ofDay < 0) {
        --days;
        ofDay += microsecondsPerDay;
    }
    const std::int64_t seconds = ofDay / 1'000'000;
    const std::int64_t fraction = ofDay % 1'000'000;
    out = fmt::format_to(formatDate(days, out), FMT_COMPILE("T{:02}:{:02}:{:02}"), seconds / 3600,
                         seconds / 60 % 60, seconds % 60);
    if (fraction == 0)
        return out;
    return fraction % 1000 == 0 ? fmt::format_to(out, FMT_COMPILE(".{:03}"), fraction / 1000)
                                : fmt::format_to(out, FMT_COMPILE(".{:06}"), fraction);
}

char *formatTensor(const char *cell, const Field &field, char *out)
{
    *out++ = '[';
    withElement(field.element, [&](auto element) {
        for (std::size_t i = 0, count = field.elementsPerCell(); i < count; ++i) {
            std::memcpy(&element, cell + i * sizeof element, sizeof element);
            if (i > 0)
                *out++ = ',';
            out = fmt::format_to(out, FMT_COMPILE("{}"), +element);
        }
    });
    *out++ = ']';
    return out;
}

char *formatSparse(const Column &values, std::size_t row, char *out)
{
    *out++ = '{';
    for (std::size_t i = values.starts[row]; i < values.starts[row + 1]; ++i) {
        if (i > values.starts[row])
            *out++ = ',';
        out = fmt::format_to(out, FMT_COMPILE("\"{}\":{}"), values.indices[i], values.reals[i]);
    }
    *out++ = '}';
    return out;
}

/// Most reals in tables have a few decimals, and their digits follow from one multiplication.
/// Null for any other. No two decimals of up to 15 digits share a double, so this is the shortest.
char *formatFewDecimals(double value, char *out)
{
    constexpr std::int64_t scale = 1'000'000;
    const double size = std::abs(value);
    if (!(size >= 1e-4 && size < 1e9))
        return nullptr;
    const auto scaled = std::int64_t(size * scale * 2 + 1) / 2;
    if (double(scaled) / scale != size)
        return nullptr;
    *out = '-';
    char *point =
        fmt::format_to(out + (value < 0), FMT_COMPILE("{}"), std::uint32_t(scaled / scale));
    *point = '.';
    char *end = point + 2;
    auto rest = std::uint32_t(scaled % scale);
#pragma GCC unroll 6
    for (std::uint32_t unit = scale / 10, place = 1; unit > 0; unit /= 10, ++place) {
        end = rest > 0 ? point + place + 1 : end;
        point[place] = char('0' + rest / unit);
        rest %= unit;
    }
    return end;
}

} // namespace

char *formatReal(double value, char *out)
{
    if (char *end = formatFewDecimals(value, out))
        return end;
    char *end = fmt::format_to(out, FMT_COMPILE("{}"), value);
    const bool whole =
        std::all_of(out, end, [](char c) { return c == '-' || (c >= '0' && c <= '9'); });
    return whole ? std::copy_n(".0", 2, end) : end;
}

char *formatInteger(std::int64_t value, Type type, char *out)
{
    switch (type) {
    case Type::Boolean:
        return value ? std::copy_n("true", 4, out) : std::copy_n("false", 5, out);
    case Type::Date:
        return formatDate(value, out);
    case Type::DateTime:
        return formatDateTime(value, out);
    default:
        return fmt::format_to(out, FMT_COMPILE("{}"), value);
    }
}

void formatValues(const Column &values, const Field &field, Column &texts)
{
    const bool tensor = values.type == Type::Tensor;
    const std::size_t longest = longestValueText * (tensor ? field.elementsPerCell() + 1 : 1);
    texts.reset(Type::Text, values.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (values.missing[row]) {
            texts.setMissing(row);
        } else if (isTextual(values.type)) {
            texts.texts[row] = texts.arena.copy(values.texts[row]);
        } else if (values.isSparse()) {
            const std::size_t stored = values.starts[row + 1] - values.starts[row];
            char *start = texts.arena.room(longestValueText * (stored + 1));
            texts.texts[row] =
                texts.arena.keep(std::size_t(formatSparse(values, row, start) - start));
        } else {
            char *start = texts.arena.room(longest);
            const char *end = nullptr;
            if (tensor)
                end = formatTensor(&values.elements[row * field.bytesPerCell()], field, start);
            else if (values.type == Type::Real)
                end = formatReal(values.reals[row], start);
            else
                end = formatInteger(values.integers[row], values.type, start);
            texts.texts[row] = texts.arena.keep(std::size_t(end - start));
        }
    }
}

} // namespace riffle
