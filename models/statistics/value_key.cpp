#include "statistics/value_key.h"

#include "core/value_text.h"

#include <array>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace riffle {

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
