#include "formats/values/numbers.h"

#include "formats/values/words.h"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <cmath>

namespace riffle {

namespace {

constexpr std::size_t longestNumber = 400;
constexpr std::size_t digitsOfPhoneNumber = 9;

/// The text of a number in the form that fast_float reads.
class PlainNumber
{
public:
    void append(std::string_view text) { m_end = std::copy(text.begin(), text.end(), m_end); }
    const char *begin() const { return m_text.data(); }
    const char *end() const { return m_end; }

private:
    std::array<char, longestNumber + 1> m_text;
    char *m_end = m_text.data();
};

std::string_view groupSeparatorAt(std::string_view text, char decimalMark)
{
    const std::string_view otherMark = decimalMark == '.' ? "," : ".";
    for (const std::string_view separator :
         {otherMark, {" "}, {"'"}, {"’"}, {"\u00a0"}, {"\u202f"}}) {
        if (text.starts_with(separator))
            return separator;
    }
    return {};
}

/// Takes the groups after the first: of three digits, or of two before the last as in India.
bool takeGroups(std::string_view &text, std::string_view separator, PlainNumber &plain)
{
    std::size_t digits = 0;
    while (takePrefix(text, separator)) {
        const std::string_view group = takeDigits(text);
        digits = group.size();
        if (digits != 2 && digits != 3)
            return false;
        plain.append(group);
    }
    return digits == 3;
}

/// Such as 192.168.100.200, which would pass for a number with points between its thousands.
bool isNetworkAddress(std::string_view text)
{
    for (int group = 0; group < 4; ++group) {
        const std::string_view digits = takeDigits(text);
        if (digits.empty() || (digits.size() == 3 && digits > "255")
            || (group > 0 && digits[0] == '0') || (group < 3 && !takePrefix(text, ".")))
            return false;
    }
    return text.empty();
}

} // namespace

Number parseNumber(std::string_view text, char decimalMark)
{
    if (text.empty() || text.size() > longestNumber
        || (decimalMark == ',' && isNetworkAddress(text)))
        return {};
    PlainNumber plain;
    const bool plus = takePrefix(text, "+");
    const bool minus = !plus && (takePrefix(text, "-") || takePrefix(text, "−"));
    if (minus)
        plain.append("-");
    if (isWord(text, "inf") || isWord(text, "infinity"))
        return {.kind = Number::Kind::Real, .real = minus ? -HUGE_VAL : HUGE_VAL};

    Number number;
    const std::string_view whole = takeDigits(text);
    plain.append(whole);
    if (!text.empty() && text[0] != decimalMark && whole.size() - 1 < 3 && whole[0] != '0') {
        const std::string_view separator = groupSeparatorAt(text, decimalMark);
        number.grouped = !separator.empty();
        if (number.grouped && !takeGroups(text, separator, plain))
            return {};
    }
    const bool leadingZero = whole.size() > 1 && whole[0] == '0';

    if (text.empty() && !whole.empty()) {
        const bool fits =
            std::from_chars(plain.begin(), plain.end(), number.integer).ec == std::errc();
        if (!fits || leadingZero || (plus && whole.size() >= digitsOfPhoneNumber))
            return {.kind = Number::Kind::Code};
        number.kind = Number::Kind::Integer;
        number.real = double(number.integer);
        return number;
    }

    if (takePrefix(text, {&decimalMark, 1})) {
        plain.append(".");
        plain.append(takeDigits(text));
    } else if (whole.empty()) {
        return {};
    }
    if (!text.empty() && text[0] != 'e' && text[0] != 'E')
        return {};
    plain.append(text);
    const auto [end, failure] = fast_float::from_chars(plain.begin(), plain.end(), number.real);
    if (failure != std::errc() || end != plain.end() || std::isinf(number.real))
        return {};
    number.kind = leadingZero ? Number::Kind::Code : Number::Kind::Real;
    return number;
}

} // namespace riffle
