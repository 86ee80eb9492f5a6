#include "formats/survey/spelled_numbers.h"

#include "core/value_text.h"
#include "formats/declared/declared_number.h"

namespace riffle {

namespace {

/// Such as +7, 007 or -0, which are plain numbers but not the standard spelling.
bool hasOddStart(std::string_view text)
{
    return text.size() > 1 && (text[0] == '+' || text[text[0] == '-'] == '0');
}

char *putSpelled(const Column &values, std::string_view text, std::size_t row, char *out)
{
    const bool real = values.type == Type::Real;
    if (text.size() <= longestValueText
        && (real ? declaredReal(text) == values.reals[row]
                 : declaredInteger(text) == values.integers[row]))
        return std::ranges::copy(text, out).out;
    return real ? formatReal(values.reals[row], out) : putInteger(values.integers[row], out);
}

} // namespace

void SpelledNumbers::load(const Batch &batch, std::size_t column, const Column &values)
{
    thread_local Column scratch;
    const Column &texts = batch.texts(column, scratch);
    const bool real = values.type == Type::Real;
    m_values = &values;
    m_complete = values.missingCount() == 0;
    m_integers =
        real || std::ranges::any_of(texts.texts, hasOddStart) ? nullptr : values.integers.data();
    if (m_integers)
        return;

    m_slots.resize(values.size());
    if (real)
        keepJsonSpellings(values, texts, m_slots.data());
    bool anyLong = false;
    for (std::size_t row = 0; row < values.size(); ++row) {
        NumberSlot &slot = m_slots[row];
        if (real && slot.size != 0)
            continue;
        std::array<char, longestValueText> text{};
        const auto size =
            std::size_t(putSpelled(values, texts.texts[row], row, text.data()) - text.data());
        std::memcpy(slot.text.data(), text.data(), slot.text.size());
        slot.size = std::uint8_t(size <= slot.text.size() ? size : 0);
        anyLong |= slot.size == 0;
        m_complete &= !real || std::isfinite(values.reals[row]);
    }
    m_texts.reset(Type::Text);
    if (anyLong)
        m_texts.append(texts, 0, texts.size());
}

char *SpelledNumbers::putAnyNumber(std::size_t row, char *out) const
{
    return putSpelled(*m_values, m_texts.texts[row], row, out);
}

} // namespace riffle
