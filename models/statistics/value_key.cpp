#include "statistics/value_key.h"

#include "core/value_text.h"

#include <array>
#include <cmath>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace riffle {

// Each small integer trades places with the large one whose bits spell it as a double, and all
// others stay. So no two integers share a key, and the function is its own inverse.
ValueKey keyOfInteger(std::int64_t value)
{
    if (value >= -exactIntegers && value <= exactIntegers)
        return keyOfReal(double(value));
    const auto spelled = std::bit_cast<double>(value);
    const double size = std::abs(spelled);
    if (size >= 1 && size <= double(exactIntegers) && double(std::int64_t(spelled)) == spelled)
        return ValueKey(std::int64_t(spelled));
    return ValueKey(value);
}

std::int64_t integerOfKey(ValueKey key)
{
    return std::int64_t(keyOfInteger(std::int64_t(key)));
}

ValueKey keyOfText(std::string_view text)
{
    return XXH3_64bits(text.data(), text.size());
}

ValueKey keyOfCell(const Column &column, std::size_t row)
{
    if (isTextual(column.type))
        return keyOfText(column.texts[row]);
    return column.type == Type::Real ? keyOfReal(column.reals[row])
                                     : keyOfInteger(column.integers[row]);
}

std::string textOfKey(ValueKey key, Type type)
{
    std::array<char, longestValueText> text{};
    return {text.data(), type == Type::Real ? formatReal(numberOfKey(key, type), text.data())
                                            : formatInteger(integerOfKey(key), type, text.data())};
}

QString integerText(std::int64_t value, Type type)
{
    return QString::fromStdString(textOfKey(keyOfInteger(value), type));
}

} // namespace riffle
