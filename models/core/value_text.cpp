#include "core/value_text.h"

#include "core/integer_text.h"
#include "core/real_texts.h"

#include <fmt/compile.h>

#include <array>
#include <chrono>
#include <cmath>
#include <numeric>

namespace riffle {

namespace {

/// Writes a separator and two digits.
char *putPart(char separator, std::int64_t value, char *out)
{
    *out++ = separator;
    *out++ = char('0' + value / 10);
    *out++ = char('0' + value % 10);
    return out;
}

char *formatDate(std::int64_t days, char *out)
{
    using namespace std::chrono;
    const year_month_day date{sys_days(std::chrono::days(days))};
    const int year = int(date.year());
    out = year >= 1000 ? putInteger(year, out) : fmt::format_to(out, FMT_COMPILE("{:04}"), year);
    return putPart('-', unsigned(date.day()), putPart('-', unsigned(date.month()), out));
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
    out = putPart('T', seconds / 3600, formatDate(days, out));
    out = putPart(':', seconds % 60, putPart(':', seconds / 60 % 60, out));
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
        *out = '"';
        out = putShortest(values.reals[i],
                          std::copy_n("\":", 2, putInteger(values.indices[i], out + 1)));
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
    char *point = putInteger(scaled / scale, out + (value < 0));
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

/// Spells cells of which none takes more than longestValueText.
template<typename Format>
void formatEach(const Column &cells, Column &texts, Format format)
{
    constexpr std::size_t rowsAtOnce = 512;
    const std::int64_t *const value = cells.integers.data();
    const std::uint8_t *const missing = cells.missing.data();
    std::string_view *const text = texts.texts.data();
    for (std::size_t first = 0; first < cells.size(); first += rowsAtOnce) {
        const std::size_t end = std::min(cells.size(), first + rowsAtOnce);
        char *const start = texts.arena.room((end - first) * longestValueText);
        char *out = start;
        for (std::size_t row = first; row < end; ++row) {
            char *const next = missing[row] ? out : format(value[row], out);
            text[row] = {std::exchange(out, next), next};
        }
        texts.arena.keep(std::size_t(out - start));
    }
    std::copy_n(missing, cells.size(), texts.missing.data());
}

/// Most integers in tables are small, and their texts can all be views of one list.
bool formatSmallIntegers(const Column &cells, Column &texts)
{
    constexpr std::size_t count = 8192;
    static constexpr auto list = [] {
        std::array<char, 4 * count + Bytes::padding> all{};
        for (std::size_t number = 0; number < count; ++number) {
            for (std::size_t rest = number, place = 4; place-- > 0; rest /= 10)
                all[4 * number + place] = char('0' + rest % 10);
        }
        return all;
    }();
    const std::uint64_t bits =
        std::reduce(cells.integers.begin(), cells.integers.end(), std::int64_t(0), std::bit_or());
    if (bits >= count || cells.missingCount() > 0)
        return false;
    const auto spell = [&](auto digitsOf) {
        std::ranges::transform(cells.integers, texts.texts.begin(), [&](std::int64_t value) {
            const std::size_t digits = digitsOf(value);
            return std::string_view(list.data() + 4 * (value + 1) - digits, digits);
        });
    };
    if (bits < 10)
        spell([](std::int64_t) { return 1; });
    else
        spell([](std::int64_t value) { return 1 + (value > 9) + (value > 99) + (value > 999); });
    return true;
}

} // namespace

char *formatReal(double value, char *out)
{
    if (char *end = formatFewDecimals(value, out))
        return end;
    char *end = fmt::format_to(out, FMT_COMPILE("{}"), value);
    const bool whole = std::abs(value) < 1e16 && double(std::int64_t(value)) == value;
    return whole ? std::copy_n(".0", 2, end) : end;
}

char *putShortest(double value, char *out)
{
    // Such as counts, which most sparse features are.
    if (value >= 1 && value < 1e15 && double(std::int64_t(value)) == value)
        return putInteger(std::int64_t(value), out);
    char *end = formatReal(value, out);
    return std::string_view(out, end).ends_with(".0") ? end - 2 : end;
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
        return putInteger(value, out);
    }
}

void formatValues(const Column &values, const Field &field, Column &texts)
{
    texts.reset(Type::Text, values.size());
    if (values.type == Type::Real)
        return formatReals(values, texts);
    if (values.type == Type::Integer && formatSmallIntegers(values, texts))
        return;
    if (values.type == Type::Integer)
        return formatEach(values, texts,
                          [](std::int64_t value, char *out) { return putInteger(value, out); });
    if (values.type != Type::Tensor && !isTextual(values.type)) {
        return formatEach(values, texts, [type = values.type](std::int64_t value, char *out) {
            return formatInteger(value, type, out);
        });
    }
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
            char *start = texts.arena.room(longestValueText * (field.elementsPerCell() + 1));
            const char *end =
                formatTensor(&values.elements[row * field.bytesPerCell()], field, start);
            texts.texts[row] = texts.arena.keep(std::size_t(end - start));
        }
    }
}

} // namespace riffle
